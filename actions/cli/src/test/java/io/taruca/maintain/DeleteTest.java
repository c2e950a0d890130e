package io.taruca.maintain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeleteTest {
    private static final List<String> ROWS = List.of("a|1|x", "a|2|NULL", "a|3|y", "b|4|x", "c|5|y");

    @TempDir
    Path dir;

    private Warehouse loaded(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("n int", "v string"))
                .set("format", format)
                .set("input.nullValue", "-")
                .set("marker", dir + "/markers/{p}");
        table.load("A", "p,n,v\na,1,x\na,2,-\na,3,y\n").succeeded();
        table.load("B", "p,n,v\nb,4,x\n").succeeded();
        table.load("C", "p,n,v\nc,5,y\n").succeeded();
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void rowsForWhichTheConditionIsTrueGoAndComeBackWithAnUndo(String format) throws IOException {
        Warehouse table = loaded(format);
        String untouched = Tables.files(table).get(2);
        assertThat(table.run("delete", "--plan", "--where", "v <> 'y'")
                        .succeeded()
                        .out())
                .contains("Would delete 2 rows from db.t");
        assertThat(Tables.rows(table)).isEqualTo(ROWS);

        Warehouse.Result result = table.run("delete", "--json", "--load-id", "D", "--where", "v <> 'y'");
        assertThat(result.effects()).containsExactly("replaced p=a", "dropped p=b");
        assertThat(result.json().get("rowsDeleted").asInt()).isEqualTo(2);
        assertThat(Tables.rows(table)).containsExactly("a|2|NULL", "a|3|y", "c|5|y");
        assertThat(Tables.files(table)).contains(untouched);
        assertThat(dir.resolve("markers/a")).hasContent("A");
        assertThat(dir.resolve("markers/b")).doesNotExist();
        assertThat(table.run("delete", "--json", "--where", "v <> 'y'").status())
                .isEqualTo("skipped");
        table.run("delete", "--load-id", "D", "--where", "v = 'y'").failedWith(ErrorCode.LOAD_ID_REUSED);

        table.step(StepName.UNDO, "D");
        assertThat(Tables.rows(table)).isEqualTo(ROWS);
        assertThat(dir.resolve("markers/b")).hasContent("B");

        JsonNode whole =
                table.run("delete", "--json", "--where", "p IN ('a', 'c')").json();
        assertThat(whole.get("rowsDeleted").asInt()).isEqualTo(4);
        assertThat(whole.get("filesWritten").asInt()).isZero();
        assertThat(Tables.rows(table)).containsExactly("b|4|x");
    }

    @Test
    void aFileIsLoadedAgainOnlyIfNoneOfItsRowsIsLeftAndARetryBringsNoneBack() throws IOException {
        Warehouse table = loaded("parquet");
        table.run("delete", "--load-id", "D", "--where", "v = 'x'").succeeded();
        assertThat(table.run("load", "--json", "--load-id", "A", dir.resolve("A.csv"))
                        .status())
                .isEqualTo("skipped");
        assertThat(table.run("load", "--json", "--load-id", "B", dir.resolve("B.csv"))
                        .status())
                .isEqualTo("skipped");
        assertThat(table.run("load", dir.resolve("A.csv")).failedWith(ErrorCode.INPUT_REPEATED))
                .contains("delete D");
        assertThat(table.run("load", "--json", dir.resolve("B.csv")).effects()).containsExactly("created p=b");
        table.run("undo", "--load-id", "D").failedWith(ErrorCode.UNDO_BLOCKED);
        assertThat(table.rows()).containsExactly("a|2|NULL", "a|3|y", "b|4|x", "c|5|y");
    }

    @Test
    void aPartitionThatTheConditionRulesOutIsNotRead() throws IOException {
        Warehouse table = loaded("parquet");
        table.location().child("p=c/damaged.parquet").writeText("no Parquet");
        table.run("delete", "--where", "p = 'a' AND n = 1 OR n = 4 AND p = 'b'").succeeded();
        table.run("delete", "--where", "p = 'a' OR n = 5").failedWith(ErrorCode.TABLE_LAYOUT);
        table.location().child("p=c/damaged.parquet").delete();
        assertThat(table.rows()).containsExactly("a|2|NULL", "a|3|y", "c|5|y");
    }

    @Test
    void anEmptiedPartitionLosesItsFolderDespiteAnotherToolsFlags() throws IOException {
        Warehouse table = loaded("parquet");
        table.location().child("p=b/_SUCCESS").writeText("");
        table.run("delete", "--load-id", "D", "--where", "n = 4").succeeded();
        assertThat(table.location().child("p=b").exists()).isFalse();
        table.step(StepName.UNDO, "D");
        assertThat(table.location().child("p=b/_SUCCESS").exists()).isTrue();
    }

    @Test
    void aConditionThatFailsOnARowRefusesTheCommandAndNoValueReachesTheHistory() throws IOException {
        Warehouse table = loaded("parquet");
        table.load("p,n,v\nd,6,hidden\n").succeeded();
        String failing = "p = 'd' AND cast(v AS int) = 1 OR n = 1";
        assertThat(table.run("delete", "--load-id", "F", "--where", failing).failedWith(ErrorCode.EXPRESSION_FAILED))
                .contains("hidden");
        table.run("delete", "--where", "v = 'hidden' AND").failedWith(ErrorCode.USAGE);
        table.run("delete", "--where", "concat(v, 'hidden') + array(1) = 2").failedWith(ErrorCode.USAGE);
        assertThat(table.set("column.v.sensitive", true)
                        .run("delete", "--where", failing)
                        .failedWith(ErrorCode.EXPRESSION_FAILED))
                .doesNotContain("hidden");
        assertThat(table.rows()).hasSize(6);
        table.run("delete", "--where", "v = 'hidden'").succeeded();
        assertThat(table.history("F").get("status").asText()).isEqualTo("refused");
        assertThat(table.run("history", "--json").succeeded().out()).doesNotContain("hidden");
        assertThat(table.run("history").succeeded().out()).contains("delete by v: 1 row");
    }

    @Test
    void theOtherRowsOfAMergedTableKeepTheirAuditColumnsAndADeletedKeyIsNewAgain() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v string"));
        table.load("p,v\n"
                        + IntStream.range(0, 10_000)
                                .mapToObj(i -> i + ",v" + i % 7 + "\n")
                                .collect(joining()))
                .succeeded();
        List<String> kept =
                table.rows().stream().filter(row -> !row.contains("|v3|")).toList();
        table.run("delete", "--where", "v = 'v3' AND mdm_statusreg = 2").succeeded();
        assertThat(table.rows()).isEqualTo(kept);
        assertThat(table.load("p,v\n3,back\n").json().get("rowsInserted").asInt())
                .isEqualTo(1);
    }
}
