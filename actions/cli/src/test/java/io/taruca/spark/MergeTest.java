package io.taruca.spark;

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
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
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
                .containsExactly("replaced state=MS", "replaced state=OK", "replaced state=TX", "replaced state=VT");
        assertThat(counts(changed)).isEqualTo("1 2 0 3374 0");
        assertThat(table.files().keySet()).filteredOn(before::contains).hasSize(53);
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
            if (change.contains("scratch/incoming") && !dropped.getAndSet(true)) {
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
        table.step(StepName.WRITE, "B");
        assertThat(rows()).startsWith("north|1|A|c|2", "north|2|NULL|x|2", "north|5|B|x|2");
    }

    @Tag("release")
    @ParameterizedTest
    @CsvSource({"orc, true", "avro, true", "delta, false"})
    void theOtherFormatsMergeAndTakeANewColumn(String format, boolean partitioned) throws IOException {
        aTableMergesPartitionedOrNotAndTakesANewColumn(format, partitioned);
    }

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
