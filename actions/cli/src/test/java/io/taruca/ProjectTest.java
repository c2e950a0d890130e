package io.taruca;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.cli.Taruca;
import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual and the packages to the code. */
class ProjectTest {
    private static String read(String path) throws IOException {
        return Files.readString(Warehouse.HOME.resolve(path));
    }

    @Test
    void everyKeyIsDocumentedWithItsDefault() throws IOException {
        List<String> rows = (read("docs/settings.md") + read("docs/tables.md") + read("docs/input.md"))
                .lines()
                .filter(line -> line.startsWith("| `"))
                .toList();
        for (Key key : Key.values()) {
            String name = "`" + key + "`";
            assertThat(rows)
                    .as("a row for %s", key)
                    .anyMatch(row -> row.substring(0, row.indexOf(" | ")).contains(name)
                            && key.defaultValue()
                                    .map(value -> row.endsWith("| `" + value + "` |"))
                                    .orElse(true));
        }
        for (ColumnKey key : ColumnKey.values()) {
            assertThat(read("docs/tables.md")).contains("`" + key + "`");
        }
    }

    @Test
    void everyErrorCodeIsInTheRunbookUnderItsExitCode() throws IOException {
        List<String> sections = List.of(read("docs/runbook.md").split("## Exit "));
        for (ErrorCode code : ErrorCode.values()) {
            assertThat(sections)
                    .as("%s", code)
                    .anyMatch(section ->
                            section.startsWith(code.kind().exitCode() + ":") && section.contains("`" + code + "`"));
        }
    }

    @Test
    void everyCommandIsDocumentedAndHasHelp() throws IOException {
        for (String command : Taruca.commands().keySet()) {
            assertThat(read("docs/settings.md")).contains("`" + command);
            assertThat(Warehouse.command(command, "--help").succeeded().out())
                    .contains("taruca " + command, "--settings");
        }
    }

    @Test
    void packagesImportOnlyFromThoseAfterThem() throws IOException {
        String line = read("docs/architecture.md")
                .lines()
                .filter(text -> text.startsWith("`cli`"))
                .findFirst()
                .orElseThrow();
        List<String> order = List.of(line.replace("`", "").split(", "));
        try (Stream<Path> files = Files.walk(Warehouse.HOME.resolve("actions"))) {
            for (Path file : files.filter(path -> path.toString().matches(".*/src/main/java/.*\\.java"))
                    .toList()) {
                int own = order.indexOf(file.getParent().getFileName().toString());
                assertThat(own).isNotNegative();
                Pattern.compile("io\\.taruca\\.([a-z]+)")
                        .matcher(Files.readString(file))
                        .results()
                        .forEach(used -> assertThat(order.indexOf(used.group(1)))
                                .as("%s uses %s", file, used.group(1))
                                .isGreaterThanOrEqualTo(own));
            }
        }
    }
}
