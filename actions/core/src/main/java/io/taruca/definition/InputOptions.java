package io.taruca.definition;

import static java.util.stream.Collectors.toList;

import io.taruca.common.BoundedMatch;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import io.taruca.config.Config;
import io.taruca.config.Key;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
        AVRO("avro"),
        EXCEL("excel");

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

    abstract List<String> nullValues();

    /** Whether a quoted field may stand for null. */
    public abstract boolean quotedNull();

    /** Whether strings lose their outer spaces. */
    public abstract boolean trim();

    public abstract Optional<Character> escape();

    /** The file's fields in order; empty unless stated. */
    public abstract List<String> fields();

    /** The length of fixed-width records that have no line ends. */
    public abstract Optional<Integer> recordLength();

    public abstract Optional<String> sheet();

    /** A glob among an archive's entries. */
    public abstract Optional<String> entries();

    public abstract boolean allowEmpty();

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
                .nullValues(config.list(Key.INPUT_NULL_VALUE))
                .quotedNull(config.flag(Key.INPUT_QUOTED_NULL))
                .trim(config.flag(Key.INPUT_TRIM))
                .escape(config.parse(Key.INPUT_ESCAPE, "one ASCII character", text -> {
                    Config.require(character(text) < 0x80);
                    return character(text);
                }))
                .fields(config.list(Key.INPUT_FIELDS))
                .recordLength(config.statedNumber(Key.INPUT_RECORD_LENGTH, 1))
                .sheet(config.stated(Key.INPUT_SHEET))
                .entries(config.stated(Key.INPUT_ENTRIES))
                .allowEmpty(config.flag(Key.INPUT_ALLOW_EMPTY))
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

    /** The texts that stand for null in any column. Formats with a null of their own have none unless they are stated. */
    public List<String> nullTexts() {
        boolean plainText = kind() == Kind.DELIMITED || kind() == Kind.FIXED_WIDTH;
        return plainText && nullValues().isEmpty() ? Collections.singletonList("") : nullValues();
    }

    /** The texts that stand for null in this column. */
    public List<String> nullTexts(Column column) {
        return Stream.concat(nullTexts().stream(), column.nullValues().stream())
                .distinct()
                .collect(toList());
    }
}
