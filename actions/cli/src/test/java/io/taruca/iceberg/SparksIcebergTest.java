package io.taruca.iceberg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tables that Spark has made or changed, and Spark as their reader. */
@Tag("slow")
class SparksIcebergTest {
    @TempDir
    Path dir;

    private static List<String> sql(Warehouse table, String sql) throws IOException {
        return table.query(CatalogKind.SPARK, sql);
    }

    @Test
    void sparksTableIsAdoptedAndItsDeleteFilesAreNeverIgnored() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("k int", "t timestamp")).set("format", "iceberg");
        sql(
                table,
                "CREATE TABLE iceberg.db.t (P string, K int, t timestamp) USING iceberg PARTITIONED BY (P) TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')");
        sql(table, "INSERT INTO db.t VALUES ('a', 1, timestamp'2024-05-01 10:00:00')");
        assertThat(table.runAlone("init", "--from-table", "db.t").succeeded().out())
                .contains(
                        "format = iceberg",
                        "columns = p, k, t",
                        "column.t.type = timestamp",
                        "column.p.partition.position = 1");
        table.load("A", "p,k,t\na,2,2024-05-02 10:00:00\na,3,\n").succeeded();
        table.run("compact", "--load-id", "C").succeeded();
        assertThat(sql(table, "SELECT * FROM db.t WHERE k < 3 ORDER BY k"))
                .containsExactly("a|1|2024-05-01 10:00:00", "a|2|2024-05-02 10:00:00");
        table.step(StepName.UNDO, "C");

        sql(table, "DELETE FROM db.t WHERE k = 2");
        List<String> left = table.rows();
        assertThat(left).hasSize(2);
        assertThat(table.run("compact").failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains("delete files", "rewrite_data_files");
        table.run("load", dir.resolve("A.csv")).failedWith(ErrorCode.INPUT_REPEATED);
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.rows()).isEqualTo(left);

        table.set("column.p.partition.dropBeforeInsert", true)
                .load("B", "p,k,t\na,4,\n")
                .succeeded();
        assertThat(table.run("undo", "--load-id", "B").failedWith(ErrorCode.UNDO_BLOCKED))
                .contains("would bring those back");
        assertThat(table.rows()).containsExactly("a|4|NULL");
    }

    /** Each column but the wide decimal begins with a dictionary, which is full before its last page. */
    @Test
    void aFileOfManyBatchesAndPagesIsReadWhole() throws IOException {
        int rows = 200_000;
        Warehouse table = new Warehouse(
                        dir, Warehouse.replacing("n bigint", "d decimal(18,2)", "w decimal(30,2)", "s string"))
                .set("format", "iceberg");
        long[] numbers = LongStream.range(0, rows)
                .map(row -> row < 20_000 ? row % 10 : row)
                .toArray();
        table.load(LongStream.of(numbers)
                        .mapToObj(number -> "a" + ("," + number).repeat(4) + "\n")
                        .collect(joining("", "p,n,d,w,s\n", "")))
                .succeeded();

        assertThat(sql(table, "SELECT sum(n), count_if(n = d AND n = w AND n = CAST(s AS bigint)) FROM db.t"))
                .containsExactly(LongStream.of(numbers).sum() + "|" + rows);
    }

    @Test
    void aNameOfTwoTablesIsReadAsNeither() throws IOException {
        Warehouse known = new Warehouse(dir, Warehouse.merging("v string"))
                .set("name", "known")
                .set("Using_SPARK.active", true);
        known.load("p,v\nold,1\n").succeeded();
        Path lake = dir.resolve("lake");
        known.set("format", "iceberg").set("location", lake.resolve("db/known"));
        assertThat(known.load("p,v\nnew,1\n").succeeded().err()).contains("Spark gets no entry");
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"))
                .set("iceberg.warehouse", lake)
                .set("column.p.references", "db.known.p");

        assertThat(table.load("p,v\nold,1\n").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("db.known names two tables", "iceberg.db.known");
        assertThat(sql(table, "SELECT p FROM iceberg.db.known")).containsExactly("new");
        assertThat(table.runAlone("init", "--from-table", "db.known")
                        .succeeded()
                        .out())
                .contains("format = iceberg");
    }

    @Test
    void aReferenceFindsAnIcebergTableByItsName() throws IOException {
        new Warehouse(dir, Warehouse.merging("v string"))
                .set("format", "iceberg")
                .set("name", "known")
                .load("p,v\na,1\n")
                .succeeded();
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"))
                .set("format", "iceberg")
                .set("column.p.references", "db.known.p");

        table.load("p,v\nb,1\n").failedWith(ErrorCode.RULE_REFERENCES);
        table.load("p,v\na,1\n").succeeded();
    }
}
