package io.taruca.mode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
    private static final String HEADER = "id,region,a,b\n";
    private static final String BASE = HEADER + "1,north,ab,c\n2,north,,x\n3,south,k,y\n4,west,k,z\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, """
                database = db
                name = t
                type = master
                columns = id, region, a, b
                column.id.type = int
                column.id.primaryKey = true
                column.region.partition.position = 1
                column.a.traceOldValue = true
                """);
    }

    /** The four defined columns and the status. */
    private List<String> rows() throws IOException {
        return table.rows().stream()
                .map(row -> row.replaceFirst("(\\|[^|]*){4}(\\|-?\\d)$", "$2"))
                .toList();
    }

    private static String counts(Warehouse.Result result) throws IOException {
        JsonNode report = result.json();
        return Stream.of("Inserted", "Updated", "Deleted", "Unchanged", "Ignored")
                .map(name -> report.get("rows" + name).asText())
                .collect(joining(" "));
    }

    @Test
    void airportsAreRewrittenOnlyWhereTheyChange() throws IOException {
        String airports = Files.readString(Warehouse.publicFile("airports.csv"));
        table.define("""
                database = db
                name = t
                type = reference
                columns = iata, name, city, state, country, latitude, longitude
                column.iata.primaryKey = true
                column.state.partition.position = 1
                column.name.traceOldValue = true
                column.state.traceOldValue = true
                column.latitude.type = double
                column.longitude.type = double
                """);
        assertThat(table.load(airports).effects()).hasSize(57);
        Set<String> before = table.files().keySet();
        String second = airports.replace("00M,Thigpen,", "00M,Thigpen Field,")
                        .replace("00R,Livingston Municipal,Livingston,TX", "00R,Livingston Municipal,Livingston,OK")
                + "NEW1,New,Town,VT,USA,1,2\n";
        Warehouse.Result changed = table.load("B", second);
        assertThat(changed.effects())
                .containsExactly("replaced state=MS", "appended state=OK", "replaced state=TX", "appended state=VT");
        assertThat(counts(changed)).isEqualTo("1 2 0 3374 0");
        assertThat(table.files().keySet()).filteredOn(before::contains).hasSize(55);
        assertThat(table.rows().stream().map(row -> row.split("\\|", 3)[1]))
                .hasSize(3377)
                .doesNotHaveDuplicates();
        assertThat(table.rows(TableRole.OLD_VALUES))
                .satisfiesExactly(
                        name -> assertThat(name)
                                .startsWith("name|00M|Thigpen|Thigpen Field|")
                                .endsWith("|B"),
                        state -> assertThat(state).startsWith("state|00R|TX|OK|"));
        Map<String, Long> after = table.files();
        assertThat(table.load(second).effects()).isEmpty();
        assertThat(table.files()).isEqualTo(after);
    }

    @Test
    void nullsAndShiftedTextAreChangesAndUndoTakesTheTraceBack() throws IOException {
        table.load(BASE).succeeded();
        List<String> before = table.rows();
        assertThat(before.get(0)).matches("north\\|1\\|ab\\|c\\|20.*Z\\|20[^|]*\\|NULL\\|NULL\\|2");
        Warehouse.Result result = table.load("B", HEADER + "1,north,a,bc\n2,north,v,x\n3,south,,y\n4,south,k,z\n");
        assertThat(counts(result)).isEqualTo("0 4 0 0 0");
        assertThat(result.effects()).contains("dropped region=west");
        assertThat(table.location().child("region=west").exists()).isFalse();
        assertThat(rows()).containsExactly("north|1|a|bc|2", "north|2|v|x|2", "south|3|NULL|y|2", "south|4|k|z|2");
        assertThat(table.rows(TableRole.OLD_VALUES))
                .map(row -> row.replaceFirst("(\\|[^|]*){2}$", ""))
                .containsExactly("a|1|ab|a", "a|2|NULL|v", "a|3|k|NULL");
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.rows()).isEqualTo(before);
        assertThat(table.rows(TableRole.OLD_VALUES)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"insertOnly, 1 0 0 1 1, north|1|ab|c|2, 5", "updateOnly, 0 1 0 1 1, north|1|new|c|2, 4"})
    void aOneSidedModeIgnoresTheOtherSide(String mode, String counts, String first, int rows) throws IOException {
        table.load(BASE).succeeded();
        assertThat(counts(table.set("mode", mode).load(HEADER + "1,north,new,c\n2,north,,x\n5,west,k,z\n")))
                .isEqualTo(counts);
        assertThat(rows()).startsWith(first).hasSize(rows);
    }

    @Test
    void fullModeMarksLackingKeysButNotExcludedOnesAndAKeyComesBack() throws IOException {
        table.set("mode", "full")
                .set("column.b.maxLength", 1)
                .set("column.b.onViolation", "exclude")
                .set("maxRejectedRatio", 0.5)
                .load(BASE)
                .succeeded();
        assertThat(counts(table.load(HEADER + "1,north,ab,c\n2,north,,x\n3,south,k,toolong\n")))
                .isEqualTo("0 0 1 2 0");
        assertThat(rows()).endsWith("south|3|k|y|2", "west|4|k|z|-1");
        assertThat(table.load(HEADER + "1,north,ab,c\n").failedWith(ErrorCode.TOO_MANY_DELETED))
                .contains("2 of 3 live keys");
        assertThat(counts(table.load(BASE))).isEqualTo("0 1 0 3 0");
        assertThat(rows()).endsWith("west|4|k|z|2");
    }

    /** The north gets a second file, with key 5. */
    private void loadTwoFilesInTheNorth() throws IOException {
        table.load(BASE).succeeded();
        assertThat(table.load(HEADER + "5,north,e,f\n").effects()).containsExactly("appended region=north");
    }

    @Test
    void onlyTheFileOfAChangedRowIsWrittenAnew() throws IOException {
        loadTwoFilesInTheNorth();
        Set<String> before = table.files().keySet();

        JsonNode report = table.load("B", BASE + "5,north,new,f\n").json();

        assertThat(report.get("partitions"))
                .hasToString("[{\"path\":\"region=north\",\"action\":\"replaced\",\"rows\":1}]");
        assertThat(table.files().keySet())
                .hasSize(4)
                .filteredOn(before::contains)
                .hasSize(3);
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.files().keySet()).isEqualTo(before);
    }

    @Test
    void aPartitionThatOnlyLosesAFileStaysAndHasItsMarker() throws IOException {
        table.set("marker", dir + "/flags/{region}");
        loadTwoFilesInTheNorth();
        String earlier = Files.readString(dir.resolve("flags/north"));

        assertThat(table.load("B", HEADER + "5,south,e,f\n").effects())
                .containsExactly("replaced region=north", "appended region=south");

        assertThat(rows())
                .containsExactly(
                        "north|1|ab|c|2", "north|2|NULL|x|2", "south|3|k|y|2", "south|5|e|f|2", "west|4|k|z|2");
        assertThat(dir.resolve("flags/north")).hasContent("B");
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(dir.resolve("flags/north")).hasContent(earlier);
    }

    @Tag("release")
    @Test
    void aDiskErrorAtEveryChangeOfASwapOfSingleFilesIsHealedAndUndone() throws IOException {
        aFaultAtEveryChangeOfASwapOfSingleFilesIsHealedAndUndone(Fault.Kind.ERROR);
    }

    @ParameterizedTest
    @CsvSource("KILL")
    void aFaultAtEveryChangeOfASwapOfSingleFilesIsHealedAndUndone(Fault.Kind kind) throws IOException {
        loadTwoFilesInTheNorth();
        List<String> before = table.rows();
        Path input = table.file("b.csv", HEADER + "1,north,new,c\n2,south,,x\n");
        for (int at = 0; ; at++) {
            String id = "L" + at;
            table.step(StepName.VALIDATE_PARTITIONS, id, input);
            Fault fault = new Fault(kind, at);
            fault.survives(StepName.WRITE, table.request(id));
            table.step(StepName.WRITE, id);
            assertThat(rows())
                    .as("fault %d", at)
                    .containsExactly(
                            "north|1|new|c|2", "north|5|e|f|2", "south|2|NULL|x|2", "south|3|k|y|2", "west|4|k|z|2");
            Fault.survivesOnceRerun(at, StepName.UNDO, table.request(id));
            assertThat(table.rows()).as("undo after fault %d", at).isEqualTo(before);
            if (!fault.struck()) {
                return;
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"parquet", "delta", "iceberg"})
    void singleFilesAreReplacedAndExpireInAPartitionThatNeedsEscaping(String format) throws IOException {
        String odd = "a/b=c%20 ñ:#+";
        table.set("format", format).set("retention", "PT0S");
        for (String row : List.of("1,@,a,b", "2,@,a,b", "1,@,new,b", "3,other,a,b")) {
            table.load(HEADER + row.replace("@", odd)).succeeded();
        }
        assertThat(table.mergedRows()).containsExactly(odd + "|1|new|b", odd + "|2|a|b", "other|3|a|b");
        assertThat(table.files().keySet())
                .filteredOn(path -> !path.startsWith("/metadata/"))
                .hasSize(3);
    }

    @Test
    void eachOf200TracedColumnsGetsItsOldValues() throws IOException {
        List<String> names = IntStream.range(0, 200).mapToObj(i -> "c" + i).toList();
        table.define(Warehouse.merging(names.stream().map(name -> name + " int").toArray(String[]::new)));
        names.forEach(name -> table.set("column." + name + ".traceOldValue", true));
        String header = "p," + String.join(",", names) + "\n";
        IntFunction<String> rows = value -> IntStream.range(0, 30)
                .mapToObj(key -> key + ("," + value).repeat(200) + "\n")
                .collect(joining());
        table.load(header + rows.apply(1)).succeeded();

        assertThat(counts(table.load("B", header + rows.apply(2)))).isEqualTo("0 30 0 0 0");

        assertThat(table.rows(TableRole.OLD_VALUES))
                .map(row -> row.replaceFirst("(\\|[^|]*){2}$", ""))
                .hasSize(6000)
                .doesNotHaveDuplicates()
                .allMatch(row -> row.endsWith("|1|2"));
    }

    @ParameterizedTest
    @CsvSource({"orc, America/Santiago", "avro, Asia/Kolkata", "parquet, UTC-3"})
    void everyTypeIsCarriedOverUnchangedInAnyZone(String format, String zone) throws IOException {
        table.define(Warehouse.merging(
                        "b boolean",
                        "y tinyint",
                        "l bigint",
                        "f float",
                        "d double",
                        "m decimal(9,2)",
                        "w decimal(38,10)",
                        "day date",
                        "t timestamp",
                        "s string"))
                .set("format", format)
                .set("timestampZone", zone);
        String stay = """
                p,b,y,l,f,d,m,w,day,t,s
                a,true,-128,-9223372036854775808,0.1,1e-300,-0.01,-1234567890123456789012345678.0123456789,1600-02-29,2019-04-06 23:30:00.123,ñ
                b,false,127,1,3.4e38,-0.0,9999999.99,0,9999-12-31,1960-01-02 03:04:05.5,x
                c,,,,,,,,,,
                """;
        table.load(stay + "z,,,,,,,,,,old\n").succeeded();
        assertThat(counts(table.load(stay + "z,,,,,,,,,,new\n"))).isEqualTo("0 1 0 3 0");
        assertThat(counts(table.load(stay + "z,,,,,,,,,,new\n"))).isEqualTo("0 0 0 4 0");
    }

    @ParameterizedTest
    @CsvSource({"parquet", "orc", "avro"})
    void aDamagedStoredFileIsNamed(String format) throws IOException {
        table.set("format", format).load(BASE).succeeded();
        Path file = Path.of(
                table.location().path() + table.files().keySet().iterator().next());
        byte[] whole = Files.readAllBytes(file);
        byte[] blanked = whole.clone();
        Arrays.fill(blanked, 4, whole.length - 30, (byte) 0x7F);
        for (byte[] damaged : List.of(Arrays.copyOf(whole, whole.length - 20), Arrays.copyOf(whole, 2), blanked)) {
            Files.write(file, damaged);
            assertThat(table.load(BASE).failedWith(ErrorCode.TABLE_LAYOUT)).contains(file + " cannot be read");
        }
    }

    @Test
    void twoMergesPreparedSideBySideBothTakeEffect() throws IOException {
        table.load(BASE).succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", HEADER + "1,north,A,c\n"));
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", HEADER + "2,north,B,x\n"));
        table.step(StepName.DROP_PARTITIONS, "A");
        table.step(StepName.DROP_PARTITIONS, "B");
        table.step(StepName.WRITE, "A");
        table.step(StepName.WRITE, "B");
        assertThat(rows()).startsWith("north|1|A|c|2", "north|2|B|x|2").hasSize(4);
    }

    @Test
    void aMergeThatReadInTheMiddleOfAnothersWriteIsRedone() throws IOException {
        table.load(BASE).succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", HEADER + "1,north,A,c\n"));
        AtomicBoolean dropped = new AtomicBoolean();
        Fault dropWhileReading = new Fault(change -> {
            if (change.contains("-scratch") && !dropped.getAndSet(true)) {
                new Fault(other -> {
                            if (other.contains("new/data/region=north, ")) {
                                throw new Fault.Killed();
                            }
                        })
                        .survives(StepName.WRITE, table.request("A"));
            }
        });
        assertThat(dropWhileReading.survives(
                        StepName.VALIDATE_PARTITIONS,
                        table.request("B", table.file("b.csv", HEADER + "5,north,B,x\n"))))
                .isTrue();
        assertThat(dropped).isTrue();
        table.step(StepName.WRITE, "B");
        assertThat(rows()).startsWith("north|1|A|c|2", "north|2|NULL|x|2", "north|5|B|x|2");
    }

    @Tag("slow")
    @Tag("release")
    @ParameterizedTest
    @CsvSource({"orc, true", "avro, true", "delta, false"})
    void theOtherFormatsMergeAndTakeANewColumn(String format, boolean partitioned) throws IOException {
        aTableMergesPartitionedOrNotAndTakesANewColumn(format, partitioned);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"parquet, false", "delta, true"})
    void aTableMergesPartitionedOrNotAndTakesANewColumn(String format, boolean partitioned) throws IOException {
        table.set("format", format)
                .set("column.id.type", "smallint")
                .set("column.region.partition.position", partitioned ? "1" : "")
                .load(BASE)
                .succeeded();
        table.set("columns", "id, region, a, b, c")
                .set("column.c.type", "timestamp")
                .set("Using_SPARK.active", true);
        assertThat(counts(table.load("B", "id,region,a,b,c\n4,north,k,z,1960-01-02 03:04:05\n3,south,k,y,\n")))
                .isEqualTo("0 1 0 1 0");
        assertThat(table.query(CatalogKind.SPARK, "SELECT id, region, c, mdm_processchange FROM db.t ORDER BY id"))
                .containsExactly(
                        "1|north|NULL|NULL", "2|north|NULL|NULL", "3|south|NULL|NULL", "4|north|1960-01-02 03:04:05|B");
    }

    @Test
    @Tag("slow")
    void aQueryOnOnePartitionReadsNoOthersFiles() throws IOException {
        table.set("Using_SPARK.active", true).load(BASE).succeeded();
        for (String file : table.files().keySet()) {
            if (!file.startsWith("/region=south/")) {
                Files.writeString(Path.of(table.location().path() + file), "spoilt, so that reading it fails");
            }
        }
        assertThat(table.query(CatalogKind.SPARK, "SELECT id FROM db.t WHERE region = 'south'"))
                .containsExactly("3");
        table.runAlone("query", "SELECT id FROM db.t").failedWith(ErrorCode.SPARK_FAILED);
    }
}
