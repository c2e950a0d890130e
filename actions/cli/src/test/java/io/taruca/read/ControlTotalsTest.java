package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ControlTotalsTest {
    @TempDir
    Path dir;

    private Warehouse table(String type) {
        return new Warehouse(dir, Warehouse.replacing("v " + type))
                .set("input.trailerLines", 1)
                .set("column.v.totalPattern", "^T;(.+)");
    }

    @Test
    void eachFileMustAddUpToItsOwnTotal() throws IOException {
        Warehouse table = table("decimal(6,2)");
        Path first = table.file("1.csv", "p;v\na;9.999,50\na;\na;20,25\nT;10.019,75\n");
        table.run("load", first, table.file("2.csv", "p;v\nb;-1\nT;-1\n")).succeeded();
        assertThat(table.run("load", first, table.file("2.csv", "p;v\nb;-2\nT;-1\n"))
                        .failedWith(ErrorCode.TOTAL_MISMATCH))
                .contains("2.csv declares '-1.00'", "'-2.00'");
        assertThat(table.load("p;v\nb;1\nend\n").failedWith(ErrorCode.TOTAL_MISMATCH))
                .contains("column.v.totalPattern");
        assertThat(table.rows()).containsExactly("a|20.25", "a|9999.50", "a|NULL", "b|-1.00");
    }

    @ParameterizedTest
    @CsvSource({"bigint", "'decimal(30,2)'"})
    void aSumMayOutgrowItsColumn(String type) throws IOException {
        String rows = "p;v\n" + ("a;" + Long.MAX_VALUE + "\na;-7\n").repeat(20_000);
        BigInteger sum = BigInteger.valueOf(Long.MAX_VALUE - 7).multiply(BigInteger.valueOf(20_000));
        table(type).load(rows + "T;" + sum).succeeded();
        table(type).load(rows + "T;" + sum.add(BigInteger.ONE)).failedWith(ErrorCode.TOTAL_MISMATCH);
    }

    @Test
    void anExcludedRowCountsInTheTotal() throws IOException {
        Warehouse table = table("int")
                .set("column.v.max", 5)
                .set("column.v.onViolation", "exclude")
                .set("maxRejectedRatio", 0.5);
        table.load("p;v\na;1\na;9\nT;10\n").succeeded();
        assertThat(table.rows()).containsExactly("a|1");
    }

    @Test
    @Tag("slow")
    void sparksTasksAddUpTheSplitsOfADumpInAFolder() throws IOException {
        Warehouse table = table("int")
                .define(Warehouse.replacing("s string", "v int", "late date"))
                .set("column.late.optional", true)
                .set("input.quote", "none")
                .set("input.escape", "\\")
                .set("engine", "spark")
                .set("spark.sql.files.maxPartitionBytes", "50000");
        String rows = "s;v\n" + "x\\\n\\;y;2\n\\N;1\n".repeat(30_000);
        table.run("load", table.file("p=a/1.txt", rows + "T;90001\n")).failedWith(ErrorCode.TOTAL_MISMATCH);
        table.run("load", table.file("p=a/1.txt", rows + "T;90000\n")).succeeded();
        assertThat(table.rows()).hasSize(60_000).containsOnly("a|x\n;y|2|NULL", "a|NULL|1|NULL");
    }
}
