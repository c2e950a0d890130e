package io.taruca.definition;

import io.taruca.common.BoundedMatch;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import io.taruca.config.Config;
import io.taruca.config.Key;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.regex.Pattern;
import org.immutables.value.Value;

/** The {@code input.*} keys. */
@Value.Immutable
@ValueStyle
public abstract class InputOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    public enum Kind {
        DELIMITED("delimited"),
        FIXED_WIDTH("fixedWidth"),
        JSON("json"),
        PARQUET("parquet"),
        ORC("orc"),
        AVRO("avro");

        private final String name;

        Kind(String name) {
            this.name = name;
        }

        public boolean text() {
            return this == DELIMITED || this == FIXED_WIDTH || this == JSON;
        }

        @Override
        public String toString() {
            return name;
        }
    }

    /** What the width of a fixed-width field counts. */
    public enum WidthUnit {
        CHARACTERS,
        BYTES;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    public abstract Kind kind();

    public abstract Optional<Character> separator();

    /** Empty when quotes are ordinary text. */
    public abstract Optional<Character> quote();

    /** Stating the quote also says that the lines between two quotes are no rows, whatever they look like. */
    public abstract boolean quoteStated();

    public abstract boolean header();

    abstract String charsetName();

    @Value.Lazy
    public Charset charset() {
        return Charset.forName(charsetName());
    }

    public abstract String nullValue();

    public abstract Optional<Character> decimalSeparator();

    public abstract int skipLines();

    /** Empty unless stated: stating it also says that the last row is no totals row. */
    public abstract Optional<Integer> trailerLines();

    public abstract Optional<Pattern> rowCountPattern();

    public abstract Optional<Pattern> skipPattern();

    /** Empty unless stated. */
    public abstract Optional<WidthUnit> widthUnit();

    /** Whether {@link #skipPattern} leaves this line out. */
    public boolean skips(String line) {
        return skipPattern().isPresent()
                && BoundedMatch.find(skipPattern().get(), line).isPresent();
    }

    public static InputOptions read(Config config) {
        Kind kind = config.choice(Key.INPUT_FORMAT, Kind.DELIMITED);
        InputOptions options = ImmutableInputOptions.builder()
                .kind(kind)
                .separator(config.parse(Key.INPUT_SEPARATOR, "one character, or tab", InputOptions::character))
                .quote(
                        config.text(Key.INPUT_QUOTE).equalsIgnoreCase("none")
                                ? Optional.empty()
                                : Optional.of(
                                        config.parseOrDefault(Key.INPUT_QUOTE, "one ASCII character, or none", text -> {
                                            Config.require(character(text) < 0x80);
                                            return character(text);
                                        })))
                .quoteStated(config.stated(Key.INPUT_QUOTE).isPresent())
                .skipPattern(config.regex(Key.INPUT_SKIP_PATTERN, 0))
                .widthUnit(config.stated(Key.INPUT_WIDTH_UNIT)
                        .map(unused -> config.choice(Key.INPUT_WIDTH_UNIT, WidthUnit.CHARACTERS)))
                .header(config.flag(Key.INPUT_HEADER))
                .charsetName(config.parseOrDefault(Key.INPUT_CHARSET, "a charset such as ISO-8859-1", Charset::forName)
                        .name())
                .nullValue(config.stated(Key.INPUT_NULL_VALUE).orElse(""))
                .decimalSeparator(config.parse(Key.INPUT_DECIMAL_SEPARATOR, "a point or a comma", text -> {
                    Config.require(text.equals(".") || text.equals(","));
                    return text.charAt(0);
                }))
                .skipLines(config.number(Key.INPUT_SKIP_LINES, 0))
                .trailerLines(config.statedNumber(Key.INPUT_TRAILER_LINES, 0))
                .rowCountPattern(config.regex(Key.INPUT_ROW_COUNT_PATTERN, 1))
                .build();
        if (options.separator().isPresent() && options.separator().equals(options.quote())) {
            config.problem(Key.INPUT_SEPARATOR, "is the same as " + Key.INPUT_QUOTE);
        }
        if (options.rowCountPattern().isPresent()
                && options.skipLines() + options.trailerLines().orElse(0) == 0) {
            config.problem(
                    Key.INPUT_ROW_COUNT_PATTERN, "needs " + Key.INPUT_SKIP_LINES + " or " + Key.INPUT_TRAILER_LINES);
        }
        return options;
    }

    private static char character(String text) {
        if (text.equalsIgnoreCase("tab") || text.equals("\\t")) {
            return '\t';
        }
        Config.require(text.length() == 1 && text.charAt(0) != '\n' && text.charAt(0) != '\r');
        return text.charAt(0);
    }

    /** The text that stands for null. Formats with a null of their own have none unless it is stated. */
    public Optional<String> nullText() {
        boolean plainText = kind() == Kind.DELIMITED || kind() == Kind.FIXED_WIDTH;
        return plainText || !nullValue().isEmpty() ? Optional.of(nullValue()) : Optional.empty();
    }
}
