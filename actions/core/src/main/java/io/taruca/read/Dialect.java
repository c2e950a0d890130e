package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ValueStyle;
import io.taruca.definition.InputOptions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.immutables.value.Value;

/** How a text marks its fields: all that a {@link RecordScanner} needs to know. */
@Value.Immutable
@ValueStyle
abstract class Dialect {
    static final List<String> USUAL_SEPARATORS = Collections.unmodifiableList(Arrays.asList(",", ";", "\t", "|"));

    /** Excel's first line. */
    static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\1*");

    /** Empty if each line is one field. */
    abstract String separator();

    abstract Optional<Character> quote();

    abstract Optional<Character> escape();

    /** Whether an escape counts outside quotes too. Spark writes it only inside them. */
    @Value.Default
    boolean escapesBareFields() {
        return true;
    }

    @Value.Default
    boolean quotedNull() {
        return true;
    }

    /** Whether spaces around a bare field are no part of it. */
    @Value.Default
    boolean padded() {
        return false;
    }

    /** Each line is one field. */
    static Dialect lines() {
        return ImmutableDialect.builder().separator("").build();
    }

    /** {@code line} tells whether fields are padded. */
    static Dialect of(InputOptions options, String separator, String line) {
        return ImmutableDialect.builder()
                .separator(separator)
                .quote(options.quote())
                .escape(options.escape())
                .quotedNull(options.quotedNull())
                .padded(!options.escape().isPresent()
                        && !separator.endsWith(" ")
                        && line.contains(separator + " ")
                        && isPadded(line, separator, options.quote()))
                .build();
    }

    /** Whether a space follows each separator, as in "a, b, c". */
    private static boolean isPadded(String line, String separator, Optional<Character> quote) {
        String bare = quote.map(mark -> Pattern.quote("" + mark))
                .map(mark -> line.replaceAll(mark + ".*?" + mark, "x"))
                .orElse(line)
                .trim();
        return bare.contains(separator + " ")
                && !Pattern.compile(Pattern.quote(separator) + "[^ ]")
                        .matcher(bare)
                        .find();
    }

    /** The form of MySQL's and PostgreSQL's dumps: escapes, and no quotes. */
    boolean dump() {
        return escape().isPresent() && !quote().isPresent();
    }

    /** How many of the records from {@code offset} on have so many fields. */
    long recordsOfWidth(byte[] text, int offset, int width) {
        RecordScanner scanner = new RecordScanner(this);
        scanner.scan(text, offset, text.length, true, Integer.MAX_VALUE);
        return IntStream.range(0, scanner.records())
                .filter(record -> scanner.fieldCount(record) == width)
                .count();
    }

    /** The first record from {@code offset} on that is not blank; no fields if there is none or it is malformed. */
    List<String> firstRecord(byte[] text, int offset) {
        RecordScanner scanner = new RecordScanner(this);
        for (int most = 1; ; most *= 16) {
            scanner.scan(text, offset, text.length, true, most);
            byte[] values = scanner.values();
            for (int record = 0; record < scanner.records(); record++) {
                List<String> fields = scanner.strings(record, values);
                if (!blank(fields)) {
                    return fields;
                }
            }
            if (scanner.records() < most) {
                return Collections.emptyList();
            }
        }
    }

    /** How many lines the record at {@code offset} takes up. */
    int linesOfRecord(byte[] text, int offset) {
        RecordScanner scanner = new RecordScanner(this);
        scanner.scan(text, offset, text.length, true, 1);
        return Math.max(1, scanner.line(scanner.records()));
    }

    List<String> firstRecord(String line) {
        return firstRecord(line.getBytes(UTF_8), 0);
    }

    static boolean blank(List<String> fields) {
        if (fields.size() > RecordScanner.MOST_FIELDS) {
            return false;
        }
        for (int i = 0; i < fields.size(); i++) {
            if (!Lines.blank(fields.get(i))) {
                return false;
            }
        }
        return true;
    }
}
