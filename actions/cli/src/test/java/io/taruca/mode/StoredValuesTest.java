package io.taruca.mode;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Unique values and appended keys, held against the stored rows. */
class StoredValuesTest {
    @TempDir
    Path dir;

    private Warehouse unique(String severity) {
        return new Warehouse(dir, Warehouse.merging("u int"))
                .set("column.u.unique", true)
                .set("column.u.onViolation", severity)
                .set("maxRejectedRatio", 1);
    }

    /** "a1 b2" is key a with the value 1, and key b with 2. */
    private static String csv(String rows) {
        return "p,u\n" + rows.replaceAll("([a-z])(\\S*) ?", "$1,$2\n");
    }

    private static String live(Warehouse table) throws IOException {
        return table.rows().stream()
                .filter(row -> row.endsWith("|2"))
                .map(row -> row.replaceFirst("\\|([^|]*).*", "$1").replace("NULL", ""))
                .collect(joining(" "));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            a swap,                       upsert,     error,   a2 b1,       a2 b1 c3,       0
            a chain,                      upsert,     error,   a2 b3 c4 d1, a2 b3 c4 d1,    0
            nulls,                        upsert,     error,   a b d,       a b c3 d,       0
            a taken value,                upsert,     exclude, d1 e5,       a1 b2 c3 e5,    1
            a taken value that is kept,   upsert,     warn,    d1,          a1 b2 c3 d1,    1
            a chain that ends in a clash, upsert,     exclude, d1 a2 b3 e5, a1 b2 c3 e5,    3
            a chain from a bad row,       upsert,     exclude, a2 b? e5,    a1 b2 c3 e5,    2
            the value of a deleted key,   full,       error,   a1 b2 d3,    a1 b2 d3,       0
            the value of a spared key,    full,       exclude, a1 b3 c?,    a1 b2 c3,       2
            a value that is not freed,    insertOnly, exclude, a9 d1 b3,    a1 b2 c3,       1
            an ignored new key,           updateOnly, error,   d1 b9,       a1 b9 c3,       0
            an update to a taken value,   updateOnly, exclude, a2 c9,       a1 b2 c9,       1
            """)
    void aUniqueValueIsJudgedByTheTableAsTheLoadLeavesIt(
            String name, String mode, String severity, String input, String rows, int violations) throws IOException {
        Warehouse table = unique(severity);
        table.load(csv("a1 b2 c3")).succeeded();
        table.set("mode", mode).load(csv(input)).succeeded();
        assertThat(live(table)).isEqualTo(rows);
        assertThat(table.rows(TableRole.QUALITY)).hasSize(violations);
    }

    @Test
    void aDeletedKeyCannotComeBackWithAValueThatAnotherHasTaken() throws IOException {
        Warehouse table = unique("error");
        table.load(csv("a1 b2")).succeeded();
        table.set("mode", "full").load(csv("a1")).succeeded();
        table.set("mode", "upsert").load(csv("c2")).succeeded();
        assertThat(table.load(csv("b2")).failedWith(ErrorCode.RULE_UNIQUE))
                .contains("line 2", "is in the table already, under another key");
        assertThat(live(table)).isEqualTo("a1 c2");
    }

    private static String shifted(int keys, int by) {
        return IntStream.range(0, keys)
                .mapToObj(key -> key + "," + (key + by) + "\n")
                .collect(joining());
    }

    @Test
    void aChainOfOver20ExcludedRowsIsRefusedAndListed() throws IOException {
        Warehouse table = unique("exclude");
        table.load("p,u\n" + shifted(22, 0)).succeeded();
        assertThat(table.load("p,u\nnew,99\n" + shifted(21, 1)).failedWith(ErrorCode.RULE_UNIQUE))
                .contains("over 20 rows in a chain", "21 rows: ", "The refused rows are in");
        assertThat(table.load("p,u\nnew,99\n" + shifted(20, 1))
                        .json()
                        .get("rowsRejected")
                        .asInt())
                .isEqualTo(20);
    }

    private Warehouse keyed() {
        return new Warehouse(dir, Warehouse.appending("k int")).set("column.k.primaryKey", true);
    }

    @ParameterizedTest
    @CsvSource({"parquet, k", "orc, k", "avro, k", "delta, k", "parquet, p", "orc, p", "avro, p"})
    void anAppendedKeyIsSoughtInThePartitionsThatTheLoadReaches(String format, String key) throws IOException {
        Warehouse table = keyed().unset("column.k.primaryKey").set("column." + key + ".primaryKey", true);
        table.set("format", format).load("A", "p,k\na,1\n").succeeded();
        assertThat(table.load("B", "p,k\nb,2\na,1\n").failedWith(ErrorCode.KEY_DUPLICATE))
                .contains("line 3", "is in the table already");
        table.load("C", "p,k\nb,1\n").succeeded();
    }

    @Test
    void aRetryIsSkippedACorrectionIgnoresItsOwnRowsAndForceKeepsTheKey() throws IOException {
        Warehouse table = keyed();
        table.load("A", "p,k\na,1\n").succeeded();
        assertThat(table.run("load", "--json", dir.resolve("A.csv")).status()).isEqualTo("skipped");
        table.run("load", "--force", dir.resolve("A.csv")).failedWith(ErrorCode.KEY_DUPLICATE);
        table.load("A", "p,k\na,1\na,2\n").succeeded();
        assertThat(table.rows()).containsExactly("a|1", "a|2");
    }

    @Test
    void ofTwoLoadsValidatedSideBySideOnlyTheFirstAppendsAKey() throws IOException {
        Warehouse table = keyed().set("column.k.onViolation", "exclude").set("maxRejectedRatio", 1);
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,k\na,1\n"));
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", "p,k\na,1\na,2\n"));
        table.step(StepName.DROP_PARTITIONS, "A");
        table.step(StepName.DROP_PARTITIONS, "B");
        table.step(StepName.WRITE, "B");
        assertThat(table.rows()).containsExactly("a|1", "a|2");
        assertThat(table.history("B").get("rowsRejected").asInt()).isEqualTo(1);
    }

    @Test
    void aPartitionWhoseAppendedRowsAreAllExcludedGetsNoMarker() throws IOException {
        Warehouse table = keyed().set("column.k.onViolation", "exclude").set("maxRejectedRatio", 1);
        table.set("marker", dir + "/flags/{p}").load("p,k\na,1\nb,1\n").succeeded();
        assertThat(dir.resolve("flags").toFile().list()).containsExactly("a");
    }
}
