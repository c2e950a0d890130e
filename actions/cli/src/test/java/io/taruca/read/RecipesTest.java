package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each recipe of the manual loads its sample. */
class RecipesTest {
    private static final Pattern RECIPE = Pattern.compile("(?s)```text\n(.*?)```\\s*```properties\n(.*?)```");

    static Stream<Arguments> recipes() throws IOException {
        return Stream.of(Files.readString(Warehouse.HOME.resolve("docs/exporters.md"))
                        .split("\n## "))
                .flatMap(section -> RECIPE.matcher(section)
                        .results()
                        .map(recipe -> Arguments.of(
                                section.lines().findFirst().orElseThrow(),
                                recipe.group(1).replace("^A", "\u0001"),
                                recipe.group(2))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("recipes")
    void itGivesTheSaleOfTea(String title, String sample, String keys, @TempDir Path dir) throws IOException {
        Warehouse table = new Warehouse(
                        dir, Warehouse.replacing("day date", "item string", "amount decimal(12,2)") + keys)
                .set("column.p.value", "x");
        table.load(sample).succeeded();
        assertThat(table.rows())
                .as(title)
                .singleElement()
                .asString()
                .matches("x\\|2017-05-21\\|tea( \"green\", loose|\tgreen)?\\|-1234\\.50");
    }

    @Tag("slow")
    @ParameterizedTest(name = "{0}")
    @MethodSource("recipes")
    void soItDoesInSparksTasks(String title, String sample, String keys, @TempDir Path dir) throws IOException {
        itGivesTheSaleOfTea(title, sample, keys + "engine = spark\n", dir);
    }
}
