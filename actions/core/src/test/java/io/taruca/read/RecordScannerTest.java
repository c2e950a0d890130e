package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecordScannerTest {
    private static final String MALFORMED = "malformed";

    /** Mostly sound records, long enough to cross the scanner's windows, with now and then a stray character. */
    private static String text(Random random, char separator, int strays) {
        List<String> bits = List.of("a", "bc", " ", "ñ", "検", "\t", "\u0001", "'", "0123456789", "-");
        List<String> awkward = List.of("\"\"", "\n", "\r\n", "\r", "" + separator);
        StringBuilder text = new StringBuilder();
        for (int field = random.nextInt(1500); field >= 0; field--) {
            boolean quoted = random.nextInt(4) == 0;
            text.append(random.nextInt(20) == 0 && !quoted ? " " : "").append(quoted ? "\"" : "");
            for (int i = random.nextInt(5); i > 0; i--) {
                List<String> from = quoted && random.nextInt(3) == 0 ? awkward : bits;
                text.append(from.get(random.nextInt(from.size())));
            }
            text.append(quoted ? random.nextInt(9) == 0 ? "\" " : "\"" : "");
            text.append(
                    field == 0 && random.nextBoolean()
                            ? ""
                            : random.nextInt(5) > 0 ? "" + separator : awkward.get(1 + random.nextInt(3)));
        }
        for (int i = 0; i < strays; i++) {
            text.insert(random.nextInt(text.length() + 1), random.nextBoolean() ? '"' : ' ');
        }
        return text.append("end").toString();
    }

    private static List<Object> ofJackson(String text, Dialect dialect) throws IOException {
        CsvSchema schema =
                CsvSchema.emptySchema().withColumnSeparator(dialect.separator().charAt(0));
        List<Object> records = new ArrayList<>();
        try (CsvParser parser = new CsvFactory()
                .configure(CsvParser.Feature.TRIM_SPACES, dialect.padded())
                .createParser(text)) {
            parser.setSchema(dialect.quote().map(schema::withQuoteChar).orElseGet(schema::withoutQuoteChar));
            while (parser.nextToken() != null) {
                List<String> fields = new ArrayList<>();
                while (parser.nextToken() == JsonToken.VALUE_STRING) {
                    fields.add(parser.getText());
                }
                records.add(fields);
            }
        } catch (JsonProcessingException e) {
            records.add(MALFORMED);
        }
        return records;
    }

    private static List<Object> ofScanner(String text, Dialect dialect) {
        byte[] bytes = text.getBytes(UTF_8);
        RecordScanner scanner = new RecordScanner(dialect);
        scanner.scan(bytes, 0, bytes.length, true, Integer.MAX_VALUE);
        byte[] values = scanner.values();
        List<Object> records = new ArrayList<>();
        for (int record = 0; record < scanner.records(); record++) {
            records.add(scanner.strings(record, values));
            assertThat(scanner.line(record)).isEqualTo(Lines.breaksIn(bytes, 0, scanner.start(record)));
        }
        if (scanner.start(scanner.records()) < bytes.length) {
            records.add(MALFORMED);
        }
        assertThat(bytes).isEqualTo(text.getBytes(UTF_8));
        return records;
    }

    @Property(tries = 400)
    void itFindsTheRecordsThatJacksonDoesAndFailsWhereItDoes(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        char separator = ",;|\t¦".charAt(random.nextInt(5));
        Dialect dialect = ImmutableDialect.builder()
                .separator("" + separator)
                .quote(random.nextInt(5) == 0 ? Optional.empty() : Optional.of('"'))
                .padded(random.nextInt(3) == 0)
                .build();
        String text = text(random, separator, random.nextInt(3));

        assertThat(ofScanner(text, dialect)).isEqualTo(ofJackson(text, dialect));
    }

    @Test
    void aRecordWithEndlessFieldsKeepsOnlyAFewMoreThanAreAllowed() {
        byte[] text = (",".repeat(3 * RecordScanner.MOST_FIELDS) + "\na,b\n").getBytes(UTF_8);
        RecordScanner scanner =
                new RecordScanner(ImmutableDialect.builder().separator(",").build());

        scanner.scan(text, 0, text.length, true, Integer.MAX_VALUE);

        assertThat(scanner.fieldCount(0)).isBetween(RecordScanner.MOST_FIELDS + 1, RecordScanner.MOST_FIELDS * 11 / 10);
        assertThat(scanner.strings(1, scanner.values())).containsExactly("a", "b");
    }
}
