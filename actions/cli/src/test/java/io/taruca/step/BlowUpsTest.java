package io.taruca.step;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.cli.Taruca;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import io.taruca.testing.Xlsx;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlowUpsTest {
    @TempDir
    Path dir;

    @Test
    void theQualityTableRepeatsARowOnlyForItsFirstViolations() throws IOException {
        List<String> names = IntStream.range(0, 40).mapToObj(i -> "c" + i).toList();
        Warehouse table = new Warehouse(
                dir,
                Warehouse.replacing(names.stream().map(name -> name + " int").toArray(String[]::new)));
        names.forEach(name -> table.set(ColumnKey.ON_VIOLATION.of(name), "warn"));
        table.load("p," + String.join(",", names) + "\na" + ",NA".repeat(40)).succeeded();
        assertThat(table.rows(TableRole.QUALITY))
                .hasSize(40)
                .filteredOn(row -> row.endsWith("}"))
                .hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"column.v.pattern", "input.skipPattern"})
    void aPatternThatNeverEndsIsGivenUp(String key) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string")).set(key, "([a-z]+ ?){1,20}$");
        table.load("p,v\nx," + "a".repeat(70) + "!\n").failedWith(ErrorCode.LIMIT_EXCEEDED);
    }

    @Test
    void aPatternThatRecursesForEachLetterJudgesALongValue() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string")).set("column.v.pattern", "(a|b)*");
        table.load("p,v\nx," + "ab".repeat(50_000)).succeeded();
        table.load("p,v\nx," + "ab".repeat(50_000) + "c").failedWith(ErrorCode.RULE_PATTERN);
    }

    @Test
    void aHugeDefinitionIsRefusedUnreadAndAWrongOneBriefly() throws IOException {
        assertThat(new Warehouse(dir, "x,y\n".repeat(3_000_000)).load("").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("limit of 8 MB");
        String wrong =
                IntStream.range(0, 5000).mapToObj(i -> "key" + i + "=1\n").collect(joining());
        assertThat(new Warehouse(dir, wrong)
                        .load("")
                        .failedWith(ErrorCode.CONFIG_INVALID)
                        .lines())
                .hasSizeLessThan(30);
    }

    @Test
    void anErrorOfTheJvmGetsACodeAndIsRecorded() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"));
        Fault broken = new Fault(change -> {
            if (change.startsWith("create")) {
                throw new NoSuchMethodError("Preconditions.checkArgument");
            }
        });
        assertThatThrownBy(() -> Warehouse.execute(
                        StepName.LOAD,
                        table.request("A", table.file("a.csv", "p,v\na,1\n")).ioDecorator(broken)))
                .hasMessageStartingWith("INTERNAL: java.lang.NoSuchMethodError")
                .hasMessageContaining("another version");
        assertThat(table.history("A").get("status").asText()).isEqualTo("failed");
        assertThat(table.location().child("_taruca/staging").list()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "parquet"})
    @Tag("slow")
    void longRowsAreWrittenAndReadInASmallHeap(String format) throws Exception {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"));
        Path input = dir.resolve("long.csv");
        Random random = new Random(1);
        try (var out = Files.newBufferedWriter(input)) {
            out.write("p,v\n");
            for (byte[] value = new byte[750_000];
                    Files.size(input) < 300_000_000;
                    out.write("a," + Base64.getEncoder().encodeToString(value) + "\n")) {
                random.nextBytes(value);
            }
        }
        loadInOwnProcess(table, "-Dformat=" + format, input);
        loadInOwnProcess(table, "-Dname=copy", "-Dcolumn.p.value=a", "-Dinput.format=" + format, table.location());
    }

    @Test
    void aWorkbookThatRepeatsALongStringWithoutEndIsRefused() throws IOException {
        Path book = new Xlsx()
                .sheet(
                        "S",
                        "visible",
                        () -> Stream.generate(() -> "<row><c t='s'><v>0</v></c></row>")
                                .limit(2000))
                .part(Xlsx.STRINGS, "<sst>", () -> Stream.of("<si><t>" + "x".repeat(100_000) + "</t></si>"), "</sst>")
                .write(dir.resolve("a.xlsx"));
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"))
                .set("column.p.value", "a")
                .set("input.format", "excel")
                .set("input.header", false);
        assertThat(table.run("load", book).failedWith(ErrorCode.LIMIT_EXCEEDED)).contains("300 times");
    }

    private void loadInOwnProcess(Warehouse table, Object... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin/java").toString(),
                "-Xmx256m",
                "-cp",
                System.getProperty("java.class.path"),
                Taruca.class.getName(),
                "load",
                "--table",
                table.definitionFile().toString(),
                "-Dwarehouse=" + dir + "/warehouse",
                "-DUsing_SPARK.active=false"));
        Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).containsPattern("Loaded 30\\d rows");
        assertThat(process.waitFor()).isZero();
    }
}
