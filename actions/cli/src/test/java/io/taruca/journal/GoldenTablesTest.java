package io.taruca.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.testing.Golden;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GoldenTablesTest {
    private static final Map<String, List<String>> ROWS = Map.of(
            "second", List.of("a1:1.5", "b2:3.5", "c3:-4.5"),
            "first", List.of("a1:1.5", "b2:2.5"),
            "third", List.of("a1:1.5", "b2:2.5", "c3:5.5", "d4:6.5"));

    @TempDir
    Path dir;

    private Golden golden;

    @BeforeEach
    void unpack() throws IOException {
        golden = new Golden(dir);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta"})
    @Tag("slow")
    void eachTypeOfTableOpensUndoesAndTakesANewLoad(String format) throws IOException {
        Map<String, Warehouse> tables = new TreeMap<>();
        for (String type : List.of("replace", "append", "master", "reference")) {
            tables.put(type, golden.table(type + "_" + format));
        }
        assertHold(tables, format, "second");
        for (Warehouse table : tables.values()) {
            assertThat(table.history("second").get("status").asText()).isEqualTo("loaded");
            assertThat(table.location().plus("_dq").fileSizes()).hasSize(1);
            table.run("undo", "--load-id", "second").succeeded();
            assertThat(table.location().plus("_dq").fileSizes()).isEmpty();
        }
        assertHold(tables, format, "first");
        for (Warehouse table : tables.values()) {
            assertThat(table.load(Golden.THIRD).status()).isEqualTo("loaded");
        }
        assertHold(tables, format, "third");
    }

    private static void assertHold(Map<String, Warehouse> tables, String format, String load) throws IOException {
        StringJoiner sql = new StringJoiner(" UNION ALL ");
        List<String> expected = new ArrayList<>(load.equals("second") ? List.of("append|b2:2.5") : List.of());
        for (var table : tables.entrySet()) {
            sql.add("SELECT '%s' t, concat(p, k, ':', double(v)) r FROM %s.`%s`"
                    .formatted(
                            table.getKey(), format, table.getValue().location().uri()));
            ROWS.get(load).forEach(row -> expected.add(table.getKey() + "|" + row));
        }
        assertThat(tables.get("replace").query(CatalogKind.SPARK, sql.toString()))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aLoadBetweenItsDropAndItsWriteIsFinishedMarkedAndUndone() throws IOException {
        Warehouse table = golden.table("pending").set("marker", dir + "/flags/{p}");
        assertThat(table.history("second").get("status").asText()).isEqualTo("pending");
        table.run("write", "--load-id", "second").succeeded();
        assertThat(table.rows())
                .containsExactly("a|1|1.50|2020-01-01T10:00:00Z", "b|2|3.50|2020-01-02T10:00:00Z", "c|3|-4.50|NULL");
        assertThat(dir.resolve("flags/c")).hasContent("second");
        table.run("undo", "--load-id", "second").succeeded();
        assertThat(table.rows()).containsExactly("a|1|1.50|2020-01-01T10:00:00Z", "b|2|2.50|NULL");
        assertThat(dir.resolve("flags/c")).doesNotExist();
    }

    @Test
    void appendedFilesAreKnownByNameContentAndBeginning() throws IOException {
        Warehouse table = golden.table("append_parquet");
        Path first = dir.resolve("first.csv");
        assertThat(table.run("load", "--json", first).status()).isEqualTo("skipped");
        assertThat(table.run("load", "--json", "--load-id", "first", first).status())
                .isEqualTo("skipped");
        table.run("load", Files.copy(first, dir.resolve("copy.csv"))).failedWith(ErrorCode.INPUT_REPEATED);
        table.run("load", table.file("first.csv", Files.readString(first) + "z,9,1,\n"))
                .failedWith(ErrorCode.INPUT_REPEATED);
        assertThat(table.rows()).hasSize(4);
    }

    /** The first release reads a file's first line, and calls a field that it does not know damage. */
    @Test
    void noFirstLineHasAFieldThatTheFirstReleaseLacks() throws IOException {
        Set<String> known = fieldsOfFirstLines();
        known.addAll(List.of("error", "undoes", "alreadyLoadedBy", "baseSequence", "comment"));
        for (String name : List.of("append_parquet", "master_parquet", "replace_delta")) {
            Warehouse table =
                    golden.table(name).set("businessDate", "2020-01-03").set("marker", dir + "/flags/{p}");
            table.load("A", Golden.THIRD.replaceAll("\n", ",x\n")).succeeded();
            table.run("undo", "--load-id", "A").succeeded();
            table.load("B", "p,k,v,t\nc,x,1,\n").failedWith(ErrorCode.VALUE_INVALID);
            table.run("validate-partitions", "--load-id", "C", table.file("c.csv", Golden.THIRD))
                    .succeeded();
        }
        assertThat(known).containsAll(fieldsOfFirstLines());
    }

    private Set<String> fieldsOfFirstLines() throws IOException {
        Set<String> names = new TreeSet<>();
        try (Stream<Path> files = Files.walk(dir)) {
            for (Path file : files.filter(path ->
                            path.toString().matches(".*/_taruca/(.*/(head|plan|change|delta)|(loads|files)/.*)\\.json"))
                    .toList()) {
                Pattern.compile("\"([a-z][A-Za-z0-9]+)\":")
                        .matcher(Files.readAllLines(file).get(0))
                        .results()
                        .forEach(found -> names.add(found.group(1)));
            }
        }
        // The name of a step, which is a map's key.
        names.remove("undo");
        return names;
    }

    @Test
    void aFieldOfALaterReleaseIsPassedOver() throws IOException {
        Warehouse table = golden.table("replace_parquet");
        Path record = Path.of(table.location().path(), "_taruca/loads/second.json");
        Files.writeString(
                record,
                Files.readString(record) + "\n" + Files.readString(record).replaceFirst("\\{", "{\"novel\":[1],"));
        table.run("undo", "--load-id", "second").succeeded();
        assertThat(table.rows()).hasSize(2);
    }
}
