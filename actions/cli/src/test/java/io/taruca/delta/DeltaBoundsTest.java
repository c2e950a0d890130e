package io.taruca.delta;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.max;
import static org.assertj.core.api.Assertions.assertThat;

import io.delta.standalone.Operation;
import io.delta.standalone.OptimisticTransaction;
import io.delta.standalone.actions.AddFile;
import io.delta.standalone.actions.Metadata;
import io.delta.standalone.types.IntegerType;
import io.delta.standalone.types.StringType;
import io.delta.standalone.types.StructType;
import io.taruca.common.Json;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.PlainSpark;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaBoundsTest {
    @TempDir
    Path dir;

    private Warehouse table(String definition) {
        return new Warehouse(dir, definition).set("format", "delta");
    }

    private static List<String> statistics(Warehouse table) throws IOException {
        return DeltaRows.log(table.location()).update().getAllFiles().stream()
                .map(AddFile::getStats)
                .toList();
    }

    /** The journal's files that hold {@code text}. */
    private static List<Path> journalFilesWith(Warehouse table, String text) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(table.location().path(), "_taruca"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".json")).toList()) {
                if (Files.readString(file).contains(text)) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    @Test
    void boundsAreInTheLogAloneAndAnUndoBringsTheOldOnesBack() throws IOException {
        Warehouse table =
                table(Warehouse.replacing("s string", "m decimal(30,2)", "t timestamp", "d double", "none int"));
        Warehouse.Result loaded = table.load("""
                p,s,m,t,d,none
                a,secret,-1.5,2020-01-01 00:00:00.000999,NaN,
                a,%s,1234567890123.25,2020-01-02 00:00:00.000001,1,
                """.formatted("x".repeat(40)));
        String expected = """
                {"numRecords":2,\
                "minValues":{"s":"secret","m":-1.50,"t":"2020-01-01T00:00:00.000Z"},\
                "maxValues":{"s":"%sy","m":1234567890123.25,"t":"2020-01-02T00:00:00.001Z"},\
                "nullCount":{"s":0,"m":0,"t":0,"d":0,"none":2}}""".formatted("x".repeat(31));
        assertThat(statistics(table)).containsExactly(expected);
        assertThat(loaded.out()
                        + loaded.err()
                        + table.run("history", "--json").succeeded().out())
                .doesNotContain("secret");
        assertThat(journalFilesWith(table, "secret")).isEmpty();

        table.load("B", "p,s,m,t,d,none\na,other,,,,\n").succeeded();
        assertThat(statistics(table)).singleElement().asString().contains("other");
        table.step(StepName.UNDO, "B");
        assertThat(statistics(table)).containsExactly(expected);
    }

    @Test
    void aMergeBoundsTheFilesThatItRewrites() throws IOException {
        Warehouse table = table(Warehouse.merging("v int"));
        table.load("p,v\na,1\nb,2\n").succeeded();
        table.load("p,v\nb,7\n").succeeded();
        assertThat(statistics(table))
                .singleElement()
                .asString()
                .contains("\"minValues\":{\"p\":\"a\",\"v\":1,", "\"maxValues\":{\"p\":\"b\",\"v\":7,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void onlyDeltasPlansHaveBoundsAndOneWithoutThemIsPublished(String format) throws IOException {
        Warehouse table = table(Warehouse.replacing("v int")).set("format", format);
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,v\na,1\n"));
        List<Path> plans = journalFilesWith(table, "bounds");
        assertThat(plans).hasSize(format.equals("delta") ? 1 : 0);
        for (Path plan : plans) {
            Files.writeString(plan, Files.readAllLines(plan).get(0));
        }
        table.step(StepName.DROP_PARTITIONS, "A");
        table.step(StepName.WRITE, "A");
        assertThat(table.rows()).containsExactly("a|1");
        if (format.equals("delta")) {
            assertThat(statistics(table)).containsExactly("{\"numRecords\":1}");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            comment # none # 32 # C31
            delta.dataSkippingNumIndexedCols # 2 # 2 # C1
            delta.dataSkippingNumIndexedCols # -1 # 40 # C39
            delta.dataSkippingStatsColumns # c3, `C35` # 2 # C35
            """)
    void theTableChoosesAndSpellsTheColumns(String property, String value, int count, String last) throws IOException {
        Warehouse table = table(Warehouse.replacing(
                        IntStream.range(0, 40).mapToObj(i -> "c" + i + " int").toArray(String[]::new)))
                .set("input.header", false);
        StructType struct = new StructType().add("p", new StringType());
        for (int i = 0; i < 40; i++) {
            struct = struct.add("C" + i, new IntegerType());
        }
        OptimisticTransaction creation = DeltaRows.log(table.location()).startTransaction();
        creation.updateMetadata(Metadata.builder()
                .schema(struct)
                .partitionColumns(List.of("p"))
                .configuration(Map.of(property, value))
                .build());
        creation.commit(List.of(), new Operation(Operation.Name.CREATE_TABLE), "test");

        table.load("a" + ",1".repeat(40)).succeeded();

        assertThat(Json.MAPPER
                        .readTree(statistics(table).get(0))
                        .get("minValues")
                        .fieldNames())
                .toIterable()
                .hasSize(count)
                .endsWith(last);
    }

    /** Each file has two rows, so that every value is one of its bounds. */
    @Test
    @Tag("slow")
    void sparkSkipsFilesAndStillFindsEveryRow() throws IOException {
        Map<String, List<String>> values = new TreeMap<>(Map.of(
                "d double", List.of("0.1", "-0.0", "-1e300", "4.9e-324"),
                "day date", List.of("1582-10-15", "1969-12-31", "9999-12-31"),
                "f float", List.of("0.1", "-0.0", "0", "7.038531e-26", "3.4028235e38"),
                "l bigint", List.of("-9223372036854775808", "9223372036854775807", "9007199254740993"),
                "m decimal(9,8)", List.of("0.00000001", "-9.99999999", "0"),
                "s string", List.of("z".repeat(33), "\uFFFD", "😀".repeat(40), "a\\b"),
                "t timestamp", List.of("1969-12-31 20:59:59.999999", "2020-01-01 00:00:00.000001"),
                "w decimal(38,2)", List.of("-1.28", "1.28", "9".repeat(13) + ".99", "-" + "9".repeat(12) + "8.01")));
        // Delta reads a file whenever one of the bounds that a query needs is missing.
        String boundless = "odd|9|NaN||Infinity|||" + "\uDBFF\uDFFF".repeat(33) + "|9999-12-31 20:59:59.9999|\n";
        int rows = 6;
        Random random = new Random(1);
        List<List<String>> columns = new ArrayList<>();
        for (List<String> pool : values.values()) {
            List<String> column = new ArrayList<>(IntStream.range(0, rows)
                    .mapToObj(i -> i < rows - 1 ? pool.get(i % pool.size()) : "")
                    .toList());
            Collections.shuffle(column, random);
            columns.add(column);
        }
        Warehouse table = table(Warehouse.replacing(Stream.concat(Stream.of("id int"), values.keySet().stream())
                        .toArray(String[]::new)))
                .set("input.header", false)
                .set("input.separator", "|")
                .set("timestampZone", "America/Santiago");
        table.load(IntStream.range(0, rows)
                        .mapToObj(i -> columns.stream()
                                .map(column -> column.get(i))
                                .collect(joining("|", "p" + i / 2 + "|" + i + "|", "\n")))
                        .collect(joining("", boundless, "")))
                .succeeded();

        SparkSession.Builder builder = PlainSpark.in(dir)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.codegen.wholeStage", false)
                .config("spark.sql.codegen.factoryMode", "NO_CODEGEN")
                .config("spark.sql.parquet.filterPushdown", false);
        new DeltaFormat()
                .sparkOptions(new Settings(Config.of(Map.of())), new FileSystems(Map.of()))
                .forEach(builder::config);
        builder.config("spark.databricks.delta.snapshotPartitions", 1);
        try (SparkSession spark = builder.getOrCreate()) {
            Dataset<Row> stored =
                    spark.read().format("delta").load(table.location().uri());
            assertThat(stored.collectAsList()).hasSize(rows + 1).allSatisfy(row -> {
                Column same = lit(true);
                for (String name : stored.drop("p").columns()) {
                    Object value = row.getAs(name);
                    same = same.and(
                            value == null ? col(name).isNull() : col(name).equalTo(value));
                }
                assertThat(Stream.of(stored.where(same).inputFiles())
                                .map(file -> file.replaceAll(".*/p=(\\w+)/.*", "$1")))
                        .containsOnly(row.getString(0), "odd");
            });
            // Delta answers this from the log where it can.
            assertThat(stored.agg(max("d"), max("l")).first().mkString(" ")).isEqualTo("NaN " + Long.MAX_VALUE);
        }
    }
}
