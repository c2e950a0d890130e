package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type in every format, through both readers. A value reads back the same, or its load is refused by name. */
class TypeMatrixTest {
    private static final Format ICEBERG = Format.of("iceberg");
    private static final String TIMESTAMPS = "\\b(t|c" + TypeMatrix.TYPES.indexOf("timestamp") + ")\\b";

    private static final Map<String, Set<Format>> REFUSED_TIMES = Map.of(
            "1969-12-31 23:59:59.5", Set.of(Format.ORC),
            "2020-01-01 00:00:00.000001", Set.of(Format.AVRO),
            "0001-01-01 00:00:00", Set.of(Format.PARQUET, Format.ORC, Format.AVRO, Format.of("delta"), ICEBERG));

    @TempDir
    Path dir;

    private final TimeZone zone = TimeZone.getDefault();

    @AfterEach
    void restoreTheZone() {
        TimeZone.setDefault(zone);
    }

    private Warehouse table(Format format, List<String> columns) throws IOException {
        // Santiago's clocks skipped 00:30 on 2019-09-08, and showed 23:30 twice on 2019-04-06.
        TimeZone.setDefault(TimeZone.getTimeZone("America/Santiago"));
        String definition = Warehouse.replacing(columns.toArray(String[]::new));
        String keyed = definition.replaceAll("column.p.partition.*\n", "") + "column.p.primaryKey = true\n";
        return Cluster.table(dir, format.traits().writesRowsByKey() ? keyed : definition)
                .set("format", format)
                .set("Using_HIVE.active", true);
    }

    private static void assertReadsBack(Warehouse table, Format format, String sql, List<String> rows)
            throws IOException {
        for (CatalogKind reader :
                format.traits().writesRowsByKey() ? List.of(CatalogKind.HIVE) : List.of(CatalogKind.values())) {
            // Hive's driver shows no timestamp with a zone.
            boolean casts = reader == CatalogKind.HIVE && format.equals(ICEBERG);
            assertThat(Cluster.select(table, reader, casts ? sql.replaceAll(TIMESTAMPS, "CAST($0 AS timestamp)") : sql))
                    .as("%s through %s", format, reader)
                    .containsExactlyInAnyOrderElementsOf(rows);
        }
    }

    @ParameterizedTest
    @MethodSource("io.taruca.config.Format#installed")
    void everyValueReadsBackAfterASecondLoadAnUndoAndAMerge(Format format) throws IOException {
        String[] columns = TypeMatrix.columns();
        Warehouse table = table(format, List.of(columns));
        if (format.equals(Format.AVRO)) {
            assertThat(table.load(TypeMatrix.whole().csv()).failedWith(ErrorCode.VALUE_UNSTORABLE))
                    .contains("'0001-01-01' in column c11", "'1582-10-04'");
        }
        TypeMatrix matrix = TypeMatrix.storableIn(format);
        table.load(matrix.csv()).succeeded();
        table.load("B", matrix.reversed().csv()).succeeded();
        assertReadsBack(table, format, TypeMatrix.SELECT, matrix.reversed().expected());
        table.run("undo", "--load-id", "B").succeeded();
        assertReadsBack(table, format, TypeMatrix.SELECT, matrix.expected());

        // A merge reads every value back too, and must find it unchanged.
        Warehouse master = Cluster.table(dir, Warehouse.merging(columns))
                .set("format", format)
                .set("createExternalTable", false);
        master.load(matrix.csv()).succeeded();
        assertThat(master.load(matrix.csv()).json().get("rowsUnchanged").asInt())
                .isEqualTo(6);
    }

    @ParameterizedTest
    @MethodSource("io.taruca.config.Format#installed")
    void aTimeThatAFormatWouldChangeIsRefusedByName(Format format) throws IOException {
        Warehouse table = table(format, List.of("t timestamp"));
        List<String> kept = new ArrayList<>();
        for (var time : REFUSED_TIMES.entrySet()) {
            if (time.getValue().contains(format)) {
                assertThat(table.load("p,t\nx," + time.getKey()).failedWith(ErrorCode.VALUE_UNSTORABLE))
                        .contains(time.getKey(), "column t");
            } else {
                kept.add("r" + kept.size() + "|" + time.getKey());
            }
        }
        table.load("p|t\n" + String.join("\n", kept)).succeeded();
        assertReadsBack(table, format, "SELECT p, t FROM %s", kept);
    }

    @ParameterizedTest
    @MethodSource("io.taruca.config.Format#installed")
    void bothReadersFindACharByItsTextAlsoInAPartitionOrKey(Format format) throws IOException {
        Warehouse table = table(format, List.of("c char(3)", "v varchar(3)")).set("column.p.type", "char(3)");
        table.load("p,c,v\na,x,old\nb,x,y\n").succeeded();
        table.load("p,c,v\na ,x ,y\nc,xx,y\n").succeeded();
        // To Hive, the chars of Delta and Iceberg are strings with their padding.
        String padding = Set.of("delta", "iceberg").contains(format.toString()) ? "  " : "";
        // Hive 3 finds no padded partition by an equals sign, not even one that it has made.
        assertReadsBack(
                table,
                format,
                "SELECT p, c, v FROM %s WHERE p IN ('a" + padding + "', 'z') AND c = 'x" + padding + "' AND v = 'y'",
                List.of("a  |x  |y"));
    }

    @Test
    void hiveShowsAnIcebergTimestampAsAnInstantAndOnlyThroughACast() throws IOException {
        Warehouse table = table(ICEBERG, List.of("t timestamp")).set("timestampZone", "Europe/Madrid");
        table.load("p,t\na,2019-07-01 12:00:00").succeeded();

        assertThat(table.runAlone("query", "--hive", "SELECT t FROM " + Cluster.nameOf(table))
                        .failedWith(ErrorCode.USAGE))
                .contains("CAST(column AS timestamp)");
        assertThat(Cluster.select(table, CatalogKind.HIVE, "SELECT CAST(t AS timestamp), CAST(t AS string) FROM %s"))
                .containsExactly("2019-07-01 10:00:00|2019-07-01 10:00:00.0 UTC");
        assertThat(Cluster.select(table, CatalogKind.SPARK, "SELECT t FROM %s")).containsExactly("2019-07-01 12:00:00");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void aTableInAnotherZoneShowsTheSameClock(Format format) throws IOException {
        Warehouse table = table(format, List.of("t timestamp")).set("timestampZone", "Europe/Madrid");
        List<String> rows = List.of(
                "z|1900-01-01 00:00:00", "a|2019-07-01 12:00:00", "b|1960-01-01 00:00:00.5", "c|2050-07-01 12:00:00");
        table.load("p|t\n" + String.join("\n", rows)).succeeded();
        assertReadsBack(table, format, "SELECT p, t FROM %s", rows);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc"})
    void sqlServersZeroTimeReadsBackEastOfUtc(Format format) throws IOException {
        // Only Parquet holds it in Paris, whose offset then is not today's.
        Warehouse table = table(format, List.of("t timestamp"))
                .set("timestampZone", format.equals(Format.PARQUET) ? "Europe/Paris" : "Europe/Berlin");
        table.load("p|t\na|1900-01-01 00:00:00.000").succeeded();
        assertReadsBack(table, format, "SELECT p, t FROM %s", List.of("a|1900-01-01 00:00:00"));
    }
}
