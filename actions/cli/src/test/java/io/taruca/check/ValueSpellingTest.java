package io.taruca.check;

import static io.taruca.check.ValueCases.copy;
import static io.taruca.check.ValueCases.file;
import static io.taruca.check.ValueCases.stored;
import static io.taruca.check.ValueCases.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.PlainSpark;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.TimeZone;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How exporters spell nulls, numbers and times. See {@link ValueCases} for the notation. */
class ValueSpellingTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        int # input.nullValue = NA,-1 & v.nullValue = ? # NA~~__~?~_-1_~-1~_7~-10 # NULL~NULL~NULL~NULL~NULL~NULL~7~-10
        string # input.nullValue = NA # NA~~_NA~x # NULL~~_NA~x
        string # input.nullValue = NA & input.trim = true # _NA_~_a_b_~x # NULL~a_b~x
        string # input.trim = true # ___~x # NULL~x
        string # input.nullValue = NA & v.value = NA # x # NA
        int # v.nullValue = a\\\\,b,c # a,b~c~1 # NULL~NULL~1
        decimal(9,2) # # 1.234,50-~20,00_~12+~(1.000)~−3~7_- # -1234.50~20.00~12.00~-1000.00~-3.00~-7.00
        decimal(9,2) # # 1,234~(33.52) # 1234.00~-33.52
        decimal(9,3) # v.nullValue = -99.9 # -99.9~1,234~0,5 # NULL~1.234~0.500
        date # v.nullValue = 12/31/9999 # 12/31/9999~01/02/2017~21/05/2017 # NULL~2017-02-01~2017-05-21
        decimal(5,2) # v.impliedDecimals = 2 & v.min = -0.05 & v.max = 123.45 # 12345~5-~00000 # 123.45~-0.05~0.00
        double # v.impliedDecimals = 3 # 12345~1- # 12.345~-0.001
        int # v.format = overpunch # 0000{~0012E~0045J~012p~J45~A45~77 # 0~125~-451~-120~-145~145~77
        decimal(6,2) # v.format = overpunch & v.impliedDecimals = 2 & v.max = 12.5 # 0125{~0001R # 12.50~-0.19
        timestamp # v.format = epochSeconds & v.min = 1969-01-01 # 1495324800~-1.5 # 2017-05-21T00:00:00Z~1969-12-31T23:59:58.500Z
        timestamp # v.format = epochMillis & timestampZone = America/Santiago # 1495324800123 # 2017-05-21T00:00:00.123Z
        date # v.format = epochSeconds & timestampZone = America/Santiago # 1495324800~1495339200 # 2017-05-21~2017-05-21
        date # v.format = epochSeconds & timestampZone = America/Santiago & v.round = down # 1495324801 # 2017-05-20
        date # v.format = excelDays & v.min = 19000101 # 1~59~61~42876~2958465~2017-05-22 # 1900-01-01~1900-02-28~1900-03-01~2017-05-21~9999-12-31~2017-05-22
        timestamp # v.format = excelDays # 42876,4166666667~42876,9999999999 # 2017-05-21T10:00:00Z~2017-05-22T00:00:00Z
        date # v.format = excelDays & v.value = 2017-05-21 # x # 2017-05-21
        date # input.locale = es-CL # 21-ENE-2017~3_sept._2017~3-Sep-2017~4_set_2017~martes,_21_de_marzo_de_2017~1-Dec-2017 # 2017-01-21~2017-09-03~2017-09-03~2017-09-04~2017-03-21~2017-12-01
        date # input.locale = es & v.format = EEE d MMM yyyy # mar._21_mar._2017~MIERCOLES_6_septiembre_2017 # 2017-03-21~2017-09-06
        date # input.locale = de & v.format = d.MMMM.yyyy # 1.März.2017~2.Mrz..2017 # 2017-03-01~2017-03-02
        date # input.locale = fr # 1_févr._2017~1_AOUT_2017~1_juil_2017 # 2017-02-01~2017-08-01~2017-07-01
        date # v.format = dd MMM yyyy # 03_Sept._2017~03_september_2017 # 2017-09-03~2017-09-03
        decimal(4,2) # v.round = halfUp # 1.0050~-1.005~1.0049~1e-99999999 # 1.01~-1.01~1.00~0.00
        int # v.round = down # 1.9~-1.9 # 1~-1
        float # v.round = halfUp # 16777219.1~0.1 # 1.677722E7~0.1
        float # v.round = down # 16777219.1~0.1 # 1.6777218E7~0.1
        timestamp # v.round = halfUp # 2017-05-21_23:59:59.9999995~2017-05-21_10:00:00.1234564 # 2017-05-22T00:00:00Z~2017-05-21T10:00:00.123456Z
        date # v.round = down & timestampZone = Asia/Tokyo # 2017-05-21_23:59:59~2017-05-21T23:00:00Z # 2017-05-21~2017-05-22
        timestamp # timestampZone = Europe/Berlin # 1900-01-01_00:00:00.000 # 1899-12-31T23:00:00Z
        """)
    void loadsAsTheSupplierMeantIt(String type, String keys, String values, String rows) throws IOException {
        Warehouse table = table(dir, type, keys);
        table.load(file(values)).succeeded();
        assertThat(stored(table)).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        decimal(9,2) # v.impliedDecimals = 2 # 1.234 # VALUE_AMBIGUOUS
        int # v.format = overpunch # 1E5 # VALUE_INVALID
        date # v.format = excelDays # 60 # DATE_INVALID
        date # v.format = excelDays # 0 # DATE_INVALID
        date # v.format = excelDays # 42876.5 # VALUE_TOO_PRECISE
        date # v.format = epochMillis # 1495324800001 # VALUE_TOO_PRECISE
        timestamp # v.format = epochSeconds # 1495324800.0000000001 # VALUE_TOO_PRECISE
        timestamp # v.format = epochMillis # 1.49532E+12 # VALUE_AMBIGUOUS
        timestamp # v.format = epochMillis # 1e99999999 # DATE_INVALID
        date # input.locale = fr # 1_jui_2017 # VALUE_INVALID
        date # input.locale = fi & v.format = d MMM yyyy # 1_Jan_2017 # VALUE_INVALID
        date # # Monday,_21_May_2017 # DATE_INVALID
        timestamp # # 1899-12-31_23:59:59 # VALUE_UNSTORABLE
        string # v.round = down # 1 # CONFIG_INVALID
        date # v.round = halfUp # 1 # CONFIG_INVALID
        date # v.format = overpunch # 1 # CONFIG_INVALID
        int # v.format = epochSeconds # 1 # CONFIG_INVALID
        int # v.impliedDecimals = 2 # 1 # CONFIG_INVALID
        date # v.impliedDecimals = 2 # 1 # CONFIG_INVALID
        date # input.locale = xx # 1 # CONFIG_INVALID
        int # v.round = down & v.min = 1.5 # 2 # CONFIG_INVALID
        """)
    void refusesWhatHasNoOneMeaning(String type, String keys, String values, ErrorCode code) throws IOException {
        table(dir, type, keys).load(file(values)).failedWith(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        bigint # 12345 # decimal(9,2) # v.impliedDecimals = 2 # 123.45
        double # 12345 # decimal(9,2) # v.impliedDecimals = 2 # 123.45
        double # 12345 # double # v.impliedDecimals = 2 # 123.45
        double # 0.30000000000000004 # decimal(9,2) # v.round = halfUp # 0.30
        bigint # 1495324800123 # timestamp # v.format = epochMillis # 2017-05-21T00:00:00.123Z
        double # 1495324800.5 # timestamp # v.format = epochSeconds # 2017-05-21T00:00:00.500Z
        double # 42876.25 # timestamp # v.format = excelDays # 2017-05-21T06:00:00Z
        timestamp # 2017-05-21_10:00:00 # date # v.format = d/M/yyyy & v.round = down & v.nullValue = 0 # 2017-05-21
        int # -1 # int # v.nullValue = NA,-1 # NULL
        string # __ # int # # NULL
        string # _a_ # string # input.trim = true # a
        """)
    void aTypedFilesValuesFollowTheSameKeys(String sourceType, String value, String type, String keys, String row)
            throws IOException {
        Warehouse source = table(dir.resolve("source"), sourceType, null);
        source.load(file(value)).succeeded();
        Warehouse table = table(dir, type, keys);
        copy(source, "parquet", table).succeeded();
        assertThat(stored(table)).isEqualTo(row);
    }

    @Test
    void aTypedDecimalHasItsOwnPointAndTakesNoImpliedOne() throws IOException {
        Warehouse source = table(dir.resolve("source"), "decimal(9,2)", null);
        source.load(file("12")).succeeded();
        copy(source, "parquet", table(dir, "decimal(9,4)", "v.impliedDecimals = 2"))
                .failedWith(ErrorCode.VALUE_AMBIGUOUS);
    }

    @Test
    void anAvroTableRoundsOnceToItsMilliseconds() throws IOException {
        Warehouse avro = table(dir.resolve("avro"), "timestamp", "format = avro & v.round = halfUp");
        avro.load(file("2017-05-21_10:00:00.0004996~2017-05-21_10:00:00.0005")).succeeded();
        Warehouse copy = table(dir, "timestamp", null);
        copy(avro, "avro", copy).succeeded();
        assertThat(stored(copy).split("~"))
                .containsExactlyInAnyOrder("2017-05-21T10:00:00Z", "2017-05-21T10:00:00.001Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void aMergeFindsSqlServersZeroTimeUnchanged(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v timestamp"))
                .set("format", format)
                .set("timestampZone", format.equals("avro") ? "UTC" : "Europe/Berlin");
        table.load("A", file("1900-01-01")).succeeded();
        assertThat(table.load("B", file("1900-01-01_00:00:00"))
                        .json()
                        .get("rowsUnchanged")
                        .asInt())
                .isOne();
    }

    @Test
    @Tag("slow")
    void sparkShowsSqlServersZeroTimeWhereverItIsStored() throws IOException {
        TimeZone before = TimeZone.getDefault();
        try (SparkSession spark = PlainSpark.in(dir).getOrCreate()) {
            for (String zone : List.of("UTC", "America/Santiago", "Europe/Berlin", "Africa/Maputo")) {
                TimeZone.setDefault(TimeZone.getTimeZone(zone));
                spark.conf().set("spark.sql.session.timeZone", zone);
                for (String format : List.of("parquet", "orc", "avro")) {
                    Warehouse table = table(dir.resolve(zone).resolve(format), "timestamp", "format = " + format)
                            .set("timestampZone", zone);
                    Warehouse.Result load = table.load(file("1900-01-01_00:00:00"));
                    if ((zone.equals("Africa/Maputo") && !format.equals("parquet"))
                            || (zone.equals("Europe/Berlin") && format.equals("avro"))) {
                        load.failedWith(ErrorCode.VALUE_UNSTORABLE);
                        continue;
                    }
                    load.succeeded();
                    assertThat(spark.read()
                                    .format(format)
                                    .load(table.location().uri())
                                    .selectExpr("string(v)")
                                    .first()
                                    .getString(0))
                            .as("%s in %s", format, zone)
                            .isEqualTo("1900-01-01 00:00:00");
                }
            }
        } finally {
            TimeZone.setDefault(before);
        }
    }
}
