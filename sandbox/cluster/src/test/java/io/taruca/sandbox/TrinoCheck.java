package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Part of {@code release/check}: Trino reads the sandbox's tables through the entries that Taruca has made. */
class TrinoCheck {
    private static final String FORMATS = "io.taruca.sandbox.TypeMatrix#fileFormats";
    private static final Format DELTA = Format.of("delta");

    private static Trino trino;

    @TempDir
    Path dir;

    private final SoftAssertions softly = new SoftAssertions();

    /** A table format with a connector of its own adds a catalog of its name here. Hive's connector reads the others. */
    private static List<Trino.Catalog> catalogs() throws IOException {
        String metastore =
                "hive.metastore.uri=" + Cluster.settings().getProperty("spark.hadoop.hive.metastore.uris") + "\n";
        return List.of(
                new Trino.Catalog(
                        "hive", "hive", metastore + "connector.name=hive\nhive.timestamp-precision=MICROSECONDS\n"),
                new Trino.Catalog(
                        "madrid", "hive", metastore + "connector.name=hive\nhive.parquet.time-zone=Europe/Madrid\n"),
                new Trino.Catalog("delta", "delta-lake", metastore + "connector.name=delta_lake\n"),
                new Trino.Catalog("iceberg", "iceberg", metastore + "connector.name=iceberg\n"));
    }

    @BeforeAll
    static void start() throws Exception {
        trino = new Trino(
                Path.of(System.getProperty("taruca.trino")),
                Files.createDirectory(Cluster.SANDBOX.workFolder().resolve("trino")),
                catalogs());
        trino.awaitReady();
        Cluster.await(
                "Trino",
                () -> trino.query("SELECT count(*) FROM system.runtime.nodes").equals(List.of("1")));
    }

    @AfterAll
    static void stop() throws Exception {
        if (trino != null) {
            trino.stop();
        }
    }

    @AfterEach
    void reportEveryDifference() {
        softly.assertAll();
    }

    static Stream<Arguments> entries() {
        return TypeMatrix.fileFormats()
                .flatMap(format -> Stream.of(CatalogKind.values()).map(maker -> Arguments.of(format, maker)));
    }

    private Warehouse table(Format format, String definition) throws IOException {
        return Cluster.table(dir, definition).set("format", format);
    }

    /** In {@code sql}, {@code %s} is the table. Times are spelt as in an input. */
    private static List<String> select(Warehouse table, Format format, String sql) throws Exception {
        boolean ownConnector =
                catalogs().stream().anyMatch(catalog -> catalog.name().equals(format.toString()));
        return trino.query(sql.replace("%s", (ownConnector ? format : "hive") + "." + Cluster.nameOf(table))).stream()
                .map(row -> row.replaceAll("(\\d:\\d\\d:\\d\\d)(?:(\\.\\d*[1-9])0*|\\.0+)(?: UTC)?", "$1$2"))
                .toList();
    }

    private void assertReads(Warehouse table, Format format, String sql, List<String> rows) throws Exception {
        softly.assertThat(select(table, format, sql)).as(sql).containsExactlyInAnyOrderElementsOf(rows);
    }

    private static String condition(String column, String type, String value) {
        String text = "'" + value.replace("'", "''") + "'";
        if (value.isEmpty()) {
            return column + " IS NULL";
        } else if (value.equals("NaN")) {
            return "is_nan(" + column + ")";
        } else if (type.equals("binary")) {
            return column + " = from_base64(" + text + ")";
        } else if (type.equals("timestamp")) {
            return column + " = TIMESTAMP " + text;
        }
        boolean isText = type.matches("string|.*char.*");
        return column + " = " + (isText ? text : "CAST(" + text + " AS " + type.replace("float", "real") + ")");
    }

    /** Trino skips files and pages by their bounds, so a wrong bound hides a row only from a query that asks for it. */
    private void assertFinds(Warehouse table, Format format, TypeMatrix matrix) throws Exception {
        for (int column = 0; column < TypeMatrix.TYPES.size(); column++) {
            List<String> queries = new ArrayList<>();
            List<String> found = new ArrayList<>();
            for (String value : matrix.valuesOf(column).stream().distinct().toList()) {
                for (int row = 0; row < matrix.rows().size(); row++) {
                    if (matrix.valuesOf(column).get(row).equals(value)) {
                        found.add(queries.size() + "|" + matrix.rows().get(row).get(0));
                    }
                }
                queries.add("SELECT " + queries.size() + ", p FROM %s WHERE "
                        + condition(TypeMatrix.NAMES.get(column), TypeMatrix.TYPES.get(column), value));
            }
            assertReads(table, format, String.join(" UNION ALL ", queries), found);
        }
    }

    @ParameterizedTest
    @MethodSource("entries")
    void everyValueReadsBackAfterASecondLoadAndAnUndo(Format format, CatalogKind maker) throws Exception {
        Warehouse table = table(format, Warehouse.replacing(TypeMatrix.columns()))
                // To Trino, a table is Delta only if Spark's entry says so.
                .set("Using_SPARK.active", maker == CatalogKind.SPARK || format.equals(DELTA))
                .set("Using_HIVE.active", maker == CatalogKind.HIVE);
        TypeMatrix matrix = TypeMatrix.storableIn(format);
        table.load(matrix.csv()).succeeded();
        assertReads(table, format, TypeMatrix.SELECT, matrix.expected());
        table.load("B", matrix.reversed().csv()).succeeded();
        assertReads(table, format, TypeMatrix.SELECT, matrix.reversed().expected());
        table.run("undo", "--load-id", "B").succeeded();
        assertReads(table, format, TypeMatrix.SELECT, matrix.expected());
        if (maker == CatalogKind.SPARK) {
            assertFinds(table, format, matrix);
        }
    }

    /** Here all the values of a column are in one file. */
    @ParameterizedTest
    @MethodSource(FORMATS)
    void everyValueIsFoundAfterAMerge(Format format) throws Exception {
        Warehouse table = table(format, Warehouse.merging(TypeMatrix.columns())).set("compression", "gzip");
        TypeMatrix matrix = TypeMatrix.storableIn(format);
        table.load(matrix.reversed().csv()).succeeded();
        table.load(matrix.csv()).succeeded();
        assertReads(table, format, TypeMatrix.SELECT, matrix.expected());
        assertFinds(table, format, matrix);
    }

    @ParameterizedTest
    @MethodSource(FORMATS)
    void aPartitionOfEveryTypeIsFoundByItsValue(Format format) throws Exception {
        List<String> types =
                List.of("string", "varchar(9)", "char(3)", "boolean", "tinyint", "bigint", "decimal(9,2)", "date");
        List<String> values =
                List.of("a b/c:d%20=é'#+", "Ñ日", "a  ", "true", "-128", "-9223372036854775808", "-0.10", "1969-12-31");
        for (int i = 0; i < types.size(); i++) {
            Warehouse table = table(format, Warehouse.replacing("v int")).set("column.p.type", types.get(i));
            table.load("p,v\n" + values.get(i) + ",1\n").succeeded();
            assertReads(
                    table,
                    format,
                    "SELECT p, v FROM %s WHERE " + condition("p", types.get(i), values.get(i)),
                    List.of(values.get(i) + "|1"));
        }
    }

    /** Parquet's pages and dictionaries are Taruca's own code, and six rows fill none. */
    @ParameterizedTest
    @MethodSource(FORMATS)
    void manyPagesReadBackAfterMaintenanceAndANewColumn(Format format) throws Exception {
        Warehouse table = table(
                format, Warehouse.appending("id int", "few string", "many string", "b boolean", "d decimal(12,2)"));
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int id = 0; id < 120_000; id++) {
            rows.add(
                    random.nextInt(10) == 0
                            ? "a|" + id + "|NULL|NULL|NULL|NULL"
                            : "a|%d|v%d|%s|%b|%d.25"
                                    .formatted(
                                            id,
                                            random.nextInt(50),
                                            Long.toHexString(random.nextLong()).repeat(3),
                                            random.nextBoolean(),
                                            random.nextInt()));
        }
        table.set("input.nullValue", "NULL");
        for (List<String> half : List.of(rows.subList(0, 60_000), rows.subList(60_000, 120_000))) {
            table.load("p|id|few|many|b|d\n" + String.join("\n", half)).succeeded();
        }
        table.run("compact").succeeded();
        table.run("delete", "--where", "id = 0").succeeded();
        table.set("columns", "p, id, few, many, b, d, added")
                .load("p|id|few|many|b|d|added\na|-1|x|y|true|1.00|z\n")
                .succeeded();
        rows.replaceAll(row -> row + "|NULL");
        rows.set(0, "a|-1|x|y|true|1.00|z");

        String all = "SELECT p, id, few, many, b, d, added FROM %s";
        List<String> read = select(table, format, all + " ORDER BY id");
        for (int i = 0; i < rows.size(); i++) {
            assertThat(read.get(i)).isEqualTo(rows.get(i));
        }
        assertThat(read).hasSameSizeAs(rows);
        assertReads(table, format, all + " WHERE id = 77777", List.of(rows.get(77_777)));
        assertReads(table, format, all + " WHERE few = 'x'", List.of(rows.get(0)));
    }

    /** Where Trino differs from Spark and Hive, as docs/tested.md says. Avro holds no microseconds. */
    @ParameterizedTest
    @CsvSource({
        "parquet, 2020-01-01 00:00:00.999999, 1960-01-01 00:00:00.000001",
        "orc,     2020-01-01 00:00:00.999999, 1959-12-31 23:59:59.000001",
        "delta,   2020-01-01 00:00:00.999,    1960-01-01 00:00:00",
        "iceberg, 2020-01-01 00:00:00.999999, 1960-01-01 00:00:00.000001"
    })
    void microsecondsAreShownAsTheManualSays(Format format, String late, String early) throws Exception {
        Warehouse table = table(format, Warehouse.replacing("t timestamp"));
        List<String> times = List.of("2020-01-01 00:00:00.999999", "1960-01-01 00:00:00.000001");
        table.load("p,t\na," + String.join("\nb,", times)).succeeded();
        assertReads(table, format, "SELECT t FROM %s", List.of(late, early));
        for (CatalogKind reader : format.equals(DELTA) ? List.of(CatalogKind.SPARK) : List.of(CatalogKind.values())) {
            assertThat(Cluster.select(table, reader, "SELECT CAST(t AS timestamp) FROM %s"))
                    .hasSameElementsAs(times);
        }
    }

    @ParameterizedTest
    @CsvSource({"parquet, 10:00:00", "orc, 12:00:00", "avro, 12:00:00", "delta, 10:00:00", "iceberg, 10:00:00"})
    void aTableInAnotherZoneIsShownAsTheManualSays(Format format, String shown) throws Exception {
        Warehouse table = table(format, Warehouse.replacing("t timestamp")).set("timestampZone", "Europe/Madrid");
        table.load("p,t\na,2019-07-01 12:00:00\n").succeeded();
        assertReads(table, format, "SELECT t FROM %s", List.of("2019-07-01 " + shown));
        if (format.equals(Format.PARQUET)) {
            assertThat(trino.query("SELECT t FROM madrid." + Cluster.nameOf(table)))
                    .containsExactly("2019-07-01 12:00:00.000");
        }
    }
}
