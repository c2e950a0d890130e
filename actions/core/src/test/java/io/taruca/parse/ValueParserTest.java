package io.taruca.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.BigRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Scale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
    private static Column column(String type) {
        return Column.plain(Field.of("c", ColumnType.parse(type)));
    }

    private static String read(Column column, String zone, String text) {
        try {
            return ValueParser.parseStated(column, ZoneId.of(zone), text).text(0, column.type(), ZoneId.of(zone));
        } catch (BadValue e) {
            return e.code().name();
        }
    }

    private static String read(String type, String text) {
        return read(column(type), "UTC", text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            int # 12.0 # 12
            int # 1.2E3 # 1200
            int # +007 # 7
            int # 1,234 # 1234
            int # 12+ # 12
            int # 1,234 - # -1234
            int # ( 12 ) # -12
            int # −12 # -12
            int # (-12) # VALUE_INVALID
            int # -12- # VALUE_INVALID
            int # (12 # VALUE_INVALID
            double # (1e-3) # -0.001
            decimal(4,2) # 1e-99999999 # VALUE_TOO_PRECISE
            int # 12,34 # VALUE_INVALID
            int # 1.5 # VALUE_TOO_PRECISE
            int # - # VALUE_INVALID
            int # . # VALUE_INVALID
            int # n/a # VALUE_INVALID
            int # 1e99999999 # VALUE_OUT_OF_RANGE
            tinyint # -128 # -128
            tinyint # 128 # VALUE_OUT_OF_RANGE
            bigint # -9223372036854775808 # -9223372036854775808
            bigint # 9223372036854775808 # VALUE_OUT_OF_RANGE
            decimal(4,2) # 1.005 # VALUE_TOO_PRECISE
            decimal(4,2) # 100 # VALUE_OUT_OF_RANGE
            decimal(2,2) # -.5 # -0.50
            decimal(2,2) # 0e5 # 0.00
            float # 16777217 # VALUE_TOO_PRECISE
            float # 31.95376472 # VALUE_TOO_PRECISE
            float # 1e39 # VALUE_OUT_OF_RANGE
            double # 9007199254740993 # VALUE_TOO_PRECISE
            double # 1e-400 # VALUE_OUT_OF_RANGE
            double # 1d # VALUE_INVALID
            double # -Infinity # -Infinity
            boolean # TRUE # true
            boolean # 2 # VALUE_INVALID
            date # 2017/5/21 # 2017-05-21
            date # 21 May 2017 # 2017-05-21
            date # September 3, 2017 # 2017-09-03
            date # 2017-05-21 00:00:00 # 2017-05-21
            date # 2017-05-21 10:00:00 # VALUE_TOO_PRECISE
            date # 21/05/17 # VALUE_AMBIGUOUS
            date # 0000-01-01 # DATE_INVALID
            timestamp # 2017-05-21T10:11:12.5-03:00 # 2017-05-21 13:11:12.5
            timestamp # 5/21/2017 12:05 AM # 2017-05-21 00:05:00
            timestamp # 2017-05-21 10:11:12.1234567 # VALUE_TOO_PRECISE
            timestamp # 2017-05-21 24:00:00 # DATE_INVALID
            """)
    void aValueIsReadExactlyOrRefusedByName(String type, String text, String outcome) {
        assertThat(read(type, text)).isEqualTo(outcome);
    }

    @Test
    void aFormatIsStrictAndASkippedHourIsRefused() {
        ImmutableColumn time = ImmutableColumn.copyOf(column("timestamp"));
        assertThat(read(time.withFormat("dd/MM/yyyy HH:mm"), "UTC", "01/02/2017 13:00"))
                .isEqualTo("2017-02-01 13:00:00");
        assertThat(read(time.withFormat("dd/MM/yyyy"), "UTC", "31/02/2017")).isEqualTo("DATE_INVALID");
        assertThat(read(time.withFormat("dd/MM/yyyy hh:mm"), "UTC", "01/02/2017 03:00"))
                .isEqualTo("VALUE_AMBIGUOUS");
        assertThat(read(time, "America/Santiago", "2019-09-08 00:30:00")).isEqualTo("DATE_INVALID");
    }

    @Property(seed = "1")
    void decimalsReadBackPlainOrWithAnExponent(
            @ForAll @Scale(4) @BigRange(min = "-99999999999999", max = "99999999999999") BigDecimal value) {
        String plain = value.setScale(4, RoundingMode.UNNECESSARY).toPlainString();
        for (String type : List.of("decimal(18,4)", "decimal(38,4)")) {
            assertThat(read(type, value.toPlainString())).isEqualTo(plain);
            assertThat(read(type, value.movePointLeft(3).toPlainString() + "e3"))
                    .isEqualTo(plain);
        }
    }

    @Property(seed = "1")
    void everyPrintedFloatAndDoubleReadsBack(@ForAll long bits, @ForAll double ordinary) {
        for (double value : List.of(Double.longBitsToDouble(bits), ordinary, ordinary / 7)) {
            assertThat(read("double", Double.toString(value))).isEqualTo(Double.toString(value));
            assertThat(read("float", Float.toString((float) value))).isEqualTo(Float.toString((float) value));
        }
    }

    @Property(seed = "1")
    void everyTimestampReadsBack(
            @ForAll @LongRange(min = -62_135_596_800_000_000L, max = 253_402_300_799_999_999L) long micros)
            throws BadValue {
        assertThat(ValueParser.parseStated(
                                column("timestamp"),
                                ZoneOffset.UTC,
                                Row.instant(micros).toString())
                        .number(0))
                .isEqualTo(micros);
        assertThat(ValueParser.parseStated(
                                column("timestamp"), ZoneOffset.UTC, Row.clockText(Row.instant(micros), ZoneOffset.UTC))
                        .number(0))
                .isEqualTo(micros);
    }

    @Property(tries = 300, seed = "17")
    void aTimeThatEndsInZIsThatInstantWhateverTheTablesZone(@ForAll int seconds, @ForAll short fraction)
            throws BadValue {
        Instant instant = Instant.ofEpochSecond(seconds, fraction % 3 == 0 ? 0 : fraction * 10_000L);

        Row row = ValueParser.parseStated(
                Column.plain(Field.of("c", ColumnType.TIMESTAMP)), ZoneId.of("America/Santiago"), instant.toString());

        assertThat(Row.instant(row.number(0))).isEqualTo(instant);
    }
}
