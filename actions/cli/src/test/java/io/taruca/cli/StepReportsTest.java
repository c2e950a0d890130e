package io.taruca.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a scheduler learns from the steps' {@code --json}. */
class StepReportsTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
    }

    private void validate(String id, String content) throws IOException {
        table.run("validate-partitions", "--load-id", id, "--day", "2024-05-01", table.file(id + ".csv", content))
                .succeeded();
    }

    private List<String> statuses(String id, String... steps) throws IOException {
        List<String> statuses = new ArrayList<>();
        for (String step : steps) {
            statuses.add(table.run(step, "--json", "--load-id", id)
                    .json()
                    .get("stepStatus")
                    .asText());
        }
        return statuses;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void aStepSaysWhetherItWasOffOrFoundNothingToDo(String format) throws IOException {
        table.set("format", format);
        validate("A", "p,v\na,1\n");
        assertThat(statuses("A", "drop-partitions", "write", "create-metadata-spark", "create-metadata-hive"))
                .containsExactly("skipped", "done", "off", "off");
        validate("B", "p,v\na,2\n");
        assertThat(statuses("B", "drop-partitions", "drop-partitions", "write", "drop-partitions", "write"))
                .containsExactly("done", "done", "done", "skipped", "skipped");
        assertThat(statuses("B", "undo", "undo", "write")).containsExactly("done", "skipped", "skipped");
    }

    @Test
    void aMergeHasNothingToDropAndNothingToWriteIfNoRowChanges() throws IOException {
        table.define(Warehouse.merging("v int")).load("p,v\na,1\n").succeeded();
        validate("A", "p,v\na,2\n");
        assertThat(statuses("A", "drop-partitions", "write")).containsExactly("skipped", "done");
        validate("B", "p,v\na,2\n");
        assertThat(statuses("B", "drop-partitions", "write")).containsExactly("skipped", "skipped");
    }

    @Test
    void theLaterStepsKnowTheDayThatValidationWasGiven() throws IOException {
        table.set("column.p.value", "{day}").set("marker", dir.resolve("done-{day}"));
        validate("A", "v\n1\n");
        statuses("A", "drop-partitions", "write");
        assertThat(table.rows()).containsExactly("2024-05-01|1");
        assertThat(dir.resolve("done-2024-05-01")).exists();
    }

    @ParameterizedTest
    @ValueSource(strings = {"recover", "create-metadata-spark", "create-metadata-hive"})
    void aStepWithoutALoadPrintsAnObjectToo(String step) throws IOException {
        boolean recovers = step.equals("recover");
        JsonNode report = table.run(step, "--json").json();
        assertThat(report.get("stepStatus").asText()).isEqualTo(recovers ? "done" : "off");
        assertThat(report.get("warnings").toString().contains("has no journal")).isEqualTo(recovers);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"drop-partitions", "write", "create-metadata-spark", "create-metadata-hive", "recover", "undo"})
    void everyStepReportsItsErrorWithTheCodeAndTheAdvice(String step) throws IOException {
        Warehouse.Result result = table.set("retries", "many").run(step, "--json", "--load-id", "A");
        JsonNode report = Json.MAPPER.readTree(result.out());
        assertThat(result.failedWith(ErrorCode.CONFIG_INVALID))
                .isEqualTo(report.get("error").asText() + "\n"
                        + report.get("advice").asText() + "\n");
        assertThat(List.of("loadId", "status", "code"))
                .map(field -> report.get(field).asText())
                .containsExactly("A", "refused", "CONFIG_INVALID");
    }

    @Test
    void aWriteThatFailsOncePublishedReportsItsRows() throws IOException {
        table.set("marker", dir.resolve("flags/done"));
        validate("A", "p,v\na,1\n");
        statuses("A", "drop-partitions");
        Files.writeString(dir.resolve("flags"), "a file where the folder should be");
        Warehouse.Result result = table.run("write", "--json", "--load-id", "A");
        result.failedWith(ErrorCode.STORAGE_FAILED);
        assertThat(table.rows()).containsExactly("a|1");
        assertThat(result.out()).contains("\"status\":\"failed\"", "\"rowsWritten\":1");
    }

    @Test
    void hideValuesKeepsThemOutOfErrorsAndWarnings() throws IOException {
        Path input = table.file("in.csv", "Account secret\np,v\na,hidden\n");
        assertThat(table.run("validate-partitions", input).err()).contains("secret", "hidden");

        Warehouse.Result result = table.run("validate-partitions", "--json", "--hide-values", input);
        assertThat(result.failedWith(ErrorCode.VALUE_INVALID)).contains("[value]", "in.csv");
        assertThat(result.err() + result.out()).contains("above the header").doesNotContain("secret", "hidden");
    }
}
