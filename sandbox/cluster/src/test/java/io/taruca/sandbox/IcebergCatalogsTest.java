package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Iceberg tables on HDFS, in the metastore and in a Hadoop catalog. */
class IcebergCatalogsTest {
    @TempDir
    Path dir;

    private Warehouse table(String definition) throws IOException {
        return Cluster.table(dir, definition).set("format", "iceberg").set("Using_HIVE.active", true);
    }

    private static void assertBothRead(Warehouse table, String sql, String... rows) throws IOException {
        for (CatalogKind reader : CatalogKind.values()) {
            assertThat(Cluster.select(table, reader, sql)).as("%s", reader).containsExactly(rows);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"hive", "hadoop"})
    void sparkAndHiveReadATableAndItsSideTableByNameAfterALoadAnAlterationAndItsUndo(String type) throws IOException {
        Warehouse table =
                table(Warehouse.replacing("v int")).set("iceberg.type", type).set("column.v.onViolation", "warn");

        assertThat(table.load("p,v\na,1\nb,bad\n").succeeded().err())
                .contains("Spark needs no entry: the commit has put the table in the "
                        + (type.equals("hive") ? "metastore" : "Hadoop catalog"));
        assertBothRead(table, "SELECT p, v FROM %s", "a|1", "b|NULL");
        assertBothRead(table, "SELECT p, sum(v) FROM %s WHERE v > 0 GROUP BY p", "a|1");
        assertBothRead(table, "SELECT dq_error_code FROM %s_dq", "VALUE_INVALID");

        table.set("column.v.type", "decimal(12,1)")
                .run("alter", "--load-id", "M")
                .succeeded();
        assertBothRead(table, "SELECT p, v FROM %s", "a|1.0", "b|NULL");
        table.run("undo", "--load-id", "M").succeeded();
        assertBothRead(table, "SELECT p, v FROM %s", "a|1", "b|NULL");
    }

    @Test
    void aTableOfAnotherIcebergCatalogIsRefusedWithTheKeysToSet() throws IOException {
        Warehouse known = table(Warehouse.merging("v int")).set("Using_HIVE.active", false);
        known.load("p,v\na,1\n").succeeded();
        Warehouse other =
                S3.table(dir, Warehouse.replacing("v int")).set("column.p.references", Cluster.nameOf(known) + ".p");

        for (Warehouse.Result read :
                List.of(other.runAlone("query", "SELECT * FROM " + Cluster.nameOf(known)), other.load("p,v\na,1\n"))) {
            assertThat(read.failedWith(ErrorCode.CONFIG_INVALID))
                    .contains("is not in the catalog that the iceberg.* keys name");
        }
    }

    @Test
    void aFirstLoadMakesItsDatabaseInTheMetastore() throws IOException {
        Warehouse table = table(Warehouse.replacing("v int")).set("database", "fresh");

        table.load("p,v\na,1\n").succeeded();

        assertBothRead(table, "SELECT p, v FROM " + Cluster.nameOf(table).replace("db.", "fresh."), "a|1");
    }

    @Test
    void theExampleRunsThroughTheWorkflowWhoseMetadataStepsHaveNothingToDo() throws Exception {
        Warehouse table = table(Warehouse.sales());
        List<Path> files = Warehouse.salesFiles();
        for (Path file : files.subList(0, 3)) {
            table.run("load", file).succeeded();
        }

        String job = Cluster.jobOf(table.run("submit", files.get(3)));
        Cluster.awaitSuccess(job);

        assertThat(Cluster.containers(job)).containsExactly("validate-partitions OK", "drop-partitions OK", "write OK");
        assertBothRead(
                table, "SELECT count(*), sum(cantidad), count(DISTINCT periodo, empresa, app) FROM %s", "7|41|7");
    }

    @Tag("release")
    @Test
    void aFeedMovesFromParquetWithItsRowsAndOtherTablesReferToItAsBefore() throws IOException {
        Warehouse old = Cluster.table(dir, Warehouse.replacing("v int"));
        old.load("p,v\na,1\nb,2\n").succeeded();
        Warehouse moved = table(Warehouse.replacing("v int"));
        assertThat(moved.run(
                                "load",
                                "-Dname=" + old.location().name(),
                                "-Dlocation=/elsewhere",
                                dir.resolve("input.csv"))
                        .failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("it is no Iceberg table");

        moved.run("load", "-Dinput.format=parquet", old.location().uri()).succeeded();
        moved.load("p,v\nb,3\n").succeeded();

        assertBothRead(moved, "SELECT p, v FROM %s", "a|1", "b|3");
        Warehouse referring = Cluster.table(dir, Warehouse.replacing("v int"))
                .set("column.v.references", Cluster.nameOf(moved) + ".v");
        referring.load("p,v\na,2\n").failedWith(ErrorCode.RULE_REFERENCES);
        referring.load("p,v\na,3\n").succeeded();
    }
}
