package io.taruca.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import io.taruca.config.ColumnKey;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicFilesTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "comma_in_quotes",
                "empty",
                "empty_crlf",
                "escaped_quotes",
                "json",
                "newlines",
                "newlines_crlf",
                "quotes_and_newlines",
                "simple",
                "simple_crlf",
                "utf8"
            })
    void csvSpectrumGivesItsRows(String name) throws IOException {
        JsonNode expected = Json.MAPPER.readTree(
                Warehouse.publicFile("csv-spectrum/" + name + ".json").toFile());
        List<String> columns = new ArrayList<>();
        expected.get(0).fieldNames().forEachRemaining(columns::add);
        Warehouse table = new Warehouse(
                dir,
                Warehouse.replacing(
                        columns.stream().map(column -> column + " string").toArray(String[]::new)));
        table.set("column.p.value", "x")
                .set("input.nullValue", "NULL")
                .run("load", Warehouse.publicFile("csv-spectrum/" + name + ".csv"))
                .succeeded();
        List<String> rows = new ArrayList<>();
        expected.forEach(row -> rows.add(
                columns.stream().map(column -> row.get(column).asText()).collect(joining("|", "x|", ""))));
        assertThat(table.rows()).containsExactlyInAnyOrderElementsOf(rows);
    }

    private Warehouse initAndLoad(Path file, String partition, String... lines) throws IOException {
        String definition = Warehouse.unpartitionedDraft(file);
        assertThat(definition).contains(lines);
        Warehouse table = new Warehouse(dir, definition)
                .set(ColumnKey.POSITION.of(partition), 1)
                .set(ColumnKey.DROP_BEFORE_INSERT.of(partition), true)
                .set(ColumnKey.ONE_VALUE_PER_PROCESS.of(partition), false);
        table.run("load", file).succeeded();
        return table;
    }

    @Test
    void initDescribesAirports() throws IOException {
        Warehouse table = initAndLoad(
                Warehouse.publicFile("airports.csv"),
                "state",
                "column.iata.type = string",
                "column.latitude.type = decimal(18,8)");
        assertThat(table.rows())
                .hasSize(3376)
                .anyMatch(row -> row.contains("|0E0|"))
                .anyMatch(row -> row.startsWith("NA|"));
        assertThat(table.files()).hasSize(57);
    }

    @Test
    void initDescribesBirdStrikes() throws IOException {
        Warehouse table = initAndLoad(
                Warehouse.publicFile("birdstrikes.csv"),
                "origin_state",
                "column.cost_total.source = Cost Total $",
                "column.flight_date.type = date");
        assertThat(table.rows())
                .hasSize(10_000)
                .filteredOn(row -> row.endsWith("|NULL"))
                .hasSize(2836);
    }

    @Test
    void initKeepsCodesAsStringsBeneathATitle() throws IOException {
        Path file = Files.writeString(
                dir.resolve("2017 códigos.csv"),
                "Export;;;\nCódigo;Kind;Price;When\n001;0E0;1,5;21/05/2017\n2;1E5;2,25;01/02/2017\n");
        assertThat(initAndLoad(file, "codigo", "name = t2017_codigos").rows())
                .containsExactly("001|0E0|1.50|2017-05-21", "2|1E5|2.25|2017-02-01");
    }
}
