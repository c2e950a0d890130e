package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** config/nightly in a sandbox, scheduled by the commands of docs/nightly.md. */
final class Nightly {
    static final String TABLES = "shop\\.(stores|customers|payments|takings)";
    static final Path EXAMPLE = Warehouse.HOME.resolve("config/nightly");

    private final Operator operator;

    Nightly(Operator operator) {
        this.operator = operator;
    }

    void schedule() throws Exception {
        operator.hdfs("/landing/takings.sql").replaceText(Files.readString(EXAMPLE.resolve("takings.sql")));
        String page =
                Files.readString(Warehouse.HOME.resolve("docs/nightly.md")).replace("\\\n", "");
        String options = page.replaceFirst("(?s).*\noptions='--settings \\S+ ([^']*)'.*", "$1");
        List<String> commands =
                page.lines().filter(line -> line.startsWith("taruca schedule")).toList();
        assertThat(commands).hasSize(4);
        for (String command : commands) {
            operator.run(command.replace("$options", "--settings '" + operator.settingsFile() + "' " + options)
                    .replace("--table ", "--table '" + EXAMPLE + "'/"));
        }
    }

    static String file(String table, String day) throws IOException {
        return Files.readString(EXAMPLE.resolve("files/" + table + "_" + day + ".csv"));
    }

    void put(String table, String day, String content) throws IOException {
        operator.hdfs("/landing/" + table + "_" + day + ".csv").replaceText(content);
    }

    void flag(String table, String day) throws IOException {
        operator.hdfs("/landing/" + table + "_" + day + ".done").replaceText("");
    }

    void deliver(String day, String... tables) throws IOException {
        for (String table : tables) {
            put(table, day, file(table, day));
            flag(table, day);
        }
    }

    /** Each as "table day kind", in the order of the report. */
    List<String> faults() throws IOException {
        return operator.feeds(TABLES).stream()
                .flatMap(feed -> Operator.items(feed.get("faults")).stream()
                        .map(fault -> String.join(
                                " ",
                                feed.get("table").asText().replace("shop.", ""),
                                fault.path("day").asText().replace("2024-05-", ""),
                                fault.get("kind").asText())))
                .toList();
    }
}
