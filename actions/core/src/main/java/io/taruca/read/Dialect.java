package io.taruca.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.CharArrayReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A separator, a quote and whether fields are padded: all that the CSV library needs to know. */
final class Dialect {
    static final List<Character> USUAL_SEPARATORS = Collections.unmodifiableList(Arrays.asList(',', ';', '\t', '|'));
    /** Excel's first line. */
    static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)\"?sep=(.)\"?\\1*");

    /** A record with more is refused whatever they are, so the others are not kept. */
    static final int MOST_FIELDS = 100_000;

    private static final CsvFactory CSV = new CsvFactory();
    private static final CsvFactory PADDED_CSV = new CsvFactory().enable(CsvParser.Feature.TRIM_SPACES);

    final char separator;
    final Optional<Character> quote;
    final boolean padded;

    /** Takes fields to be padded if a space follows each separator in {@code line}, as in "a, b, c". */
    Dialect(char separator, Optional<Character> quote, String line) {
        this.separator = separator;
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

    CsvParser parser(char[] text, int offset, int length) throws IOException {
        CsvSchema schema = CsvSchema.emptySchema().withColumnSeparator(separator);
        CsvParser parser = (padded ? PADDED_CSV : CSV).createParser(new CharArrayReader(text, offset, length));
        parser.setSchema(quote.map(schema::withQuoteChar).orElseGet(schema::withoutQuoteChar));
        return parser;
    }

    /** Reads the next record into {@code fields}; false at the end. */
    static boolean next(CsvParser parser, List<String> fields) throws IOException {
        fields.clear();
        if (parser.nextToken() == null) {
            return false;
        }
        while (parser.nextToken() == JsonToken.VALUE_STRING) {
            if (fields.size() <= MOST_FIELDS) {
                fields.add(parser.getText());
            }
        }
        return true;
    }

    /** The first record from {@code offset} on that is not blank; no fields if there is none or it is malformed. */
    List<String> firstRecord(char[] text, int offset) throws IOException {
        List<String> fields = new ArrayList<>();
        try (CsvParser parser = parser(text, offset, text.length - offset)) {
            while (next(parser, fields)) {
                if (!blank(fields)) {
                    break;
                }
            }
        } catch (JsonProcessingException e) {
            fields.clear();
        }
        return fields;
    }

    static boolean blank(List<String> fields) {
        if (fields.size() > MOST_FIELDS) {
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
