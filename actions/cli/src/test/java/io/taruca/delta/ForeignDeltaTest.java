package io.taruca.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.common.Parallel;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Delta tables that Spark made or shares. */
@Tag("slow")
class ForeignDeltaTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v string")).set("format", "delta");
    }

    private List<String> sql(String statement) throws IOException {
        return table.query(
                CatalogKind.SPARK,
                statement.replace("%s", "delta.`" + table.location().uri() + "`"));
    }

    private void create(String columns, String properties) throws IOException {
        sql("CREATE TABLE %s (" + columns + ") USING delta PARTITIONED BY (p) TBLPROPERTIES (" + properties + ")");
    }

    @Test
    void anAppendOnlyTableTakesAppendsAlone() throws IOException {
        create("p string, v string", "'delta.appendOnly' = 'true'");
        table.load("A", "p,v\na,1\n").succeeded();
        table.run("validate-partitions", table.file("b.csv", "p,v\na,2\n")).failedWith(ErrorCode.TABLE_UNSUPPORTED);
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.TABLE_UNSUPPORTED);
        table.define(Warehouse.appending("v string"))
                .run("load", dir.resolve("b.csv"))
                .succeeded();
        assertThat(DeltaRows.of(table.location())).containsExactly("a|1", "a|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'delta.enableChangeDataFeed' = 'true'", "'delta.enableDeletionVectors' = 'true'"})
    void aFeatureThatTarucaLacksIsRefusedInValidation(String property) throws IOException {
        create("p string, v string", property);
        table.run("validate-partitions", table.file("a.csv", "p,v\na,1\n")).failedWith(ErrorCode.TABLE_UNSUPPORTED);
    }

    @Test
    void itsLengthsLetterCaseAndRetentionAreKept() throws IOException {
        create("P string, V varchar(2)", "'delta.deletedFileRetentionDuration' = 'interval 30 days'");
        assertThat(table.load("p,v\na,long\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("column.v.maxLength = 2");
        table.set("column.v.maxLength", 2).set("retention", "PT0S");
        for (String value : List.of("1", "2", "3")) {
            table.load("p,v\na," + value).succeeded();
        }
        table.run("recover").succeeded();
        assertThat(sql("SELECT * FROM %s VERSION AS OF 1")).containsExactly("a|1");
        String anyFile =
                table.location().uri() + table.files().keySet().iterator().next();
        assertThat(table.runAlone("query", "--json", "SELECT * FROM parquet.`" + anyFile + "`")
                        .out())
                .startsWith("{\"V\":");
    }

    @Test
    void aMergeIsPreparedAgainIfSparkCommitsInTheMiddleOfItsWrite() throws IOException {
        table.define(Warehouse.merging("v string")).load("p,v\na,1\nb,2\n").succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,v\nc,3\n"));
        AtomicBoolean struck = new AtomicBoolean();
        assertThat(new Fault(change -> {
                            if (change.contains("/dropped.unset, ") && !struck.getAndSet(true)) {
                                sql("DELETE FROM %s WHERE p = 'b'");
                            }
                        })
                        .survives(StepName.WRITE, table.request("A")))
                .isTrue();
        assertThat(table.mergedRows()).containsExactly("a|1", "c|3");
    }

    @Test
    void ofManyWritersOfOneVersionExactlyOneWins() throws Exception {
        Configuration hadoop = new Configuration(false);
        for (int version = 0; version < 50; version++) {
            var file =
                    new org.apache.hadoop.fs.Path(dir.resolve(version + ".json").toUri());
            List<String> winners = new CopyOnWriteArrayList<>();
            Parallel.forEach(List.of("a", "b", "c", "d"), 4, writer -> {
                try {
                    new LocalDeltaLogStore(hadoop).write(file, List.of(writer).iterator(), false, hadoop);
                    winners.add(writer);
                } catch (FileAlreadyExistsException lost) {
                    // As Delta expects.
                }
            });
            assertThat(winners).isEqualTo(Files.readAllLines(dir.resolve(version + ".json")));
        }
    }
}
