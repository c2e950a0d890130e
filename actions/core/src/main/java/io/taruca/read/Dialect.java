package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A separator, a quote and whether fields are padded: all that a {@link RecordScanner} needs to know. */
final class Dialect {
    static final List<Character> USUAL_SEPARATORS = Collections.unmodifiableList(Arrays.asList(',', ';', '\t', '|'));
    /** Excel's first line. */
    static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\1*");

    /** Each line is one field. */
    static final Dialect LINES = new Dialect();

    final Optional<Character> separator;
    final Optional<Character> quote;
    final boolean padded;

    /** Takes fields to be padded if a space follows each separator in {@code line}, as in "a, b, c". */
    Dialect(char separator, Optional<Character> quote, String line) {
        this.separator = Optional.of(separator);
        this.quote = quote;
        String bare = quote.map(
                        mark -> line.replaceAll(Pattern.quote("" + mark) + ".*?" + Pattern.quote("" + mark), "x"))
                .orElse(line)
                .trim();
        this.padded = separator != ' '
                && bare.contains(separator + " ")
                && !Pattern.compile(Pattern.quote("" + separator) + "[^ ]")
                        .matcher(bare)
                        .find();
    }

    private Dialect() {
        separator = Optional.empty();
        quote = Optional.empty();
        padded = false;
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
