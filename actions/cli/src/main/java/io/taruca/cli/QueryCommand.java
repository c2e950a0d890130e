package io.taruca.cli;

import static java.util.stream.Collectors.toList;

import io.taruca.catalog.Catalog;
import io.taruca.common.Json;
import io.taruca.config.CatalogKind;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.step.Services;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Runs a statement in Spark SQL, or in HiveServer2.")
final class QueryCommand extends BaseCommand {
    private static final int ROWS_A_PAGE = 1000;

    @Option(names = "--hive", description = "Uses HiveServer2.")
    boolean hive;

    @Option(names = "--json", description = "Prints an object a row.")
    boolean json;

    @Parameters(paramLabel = "SQL")
    String sql = "";

    private List<String> columns = Collections.emptyList();
    private final TextTable table = new TextTable();

    @Override
    void run() throws IOException {
        Settings settings = settings();
        try (Services services = new Services(settings, host(), new FileSystems(settings.hadoop()), log());
                Catalog catalog = services.connect(hive ? CatalogKind.HIVE : CatalogKind.SPARK)) {
            catalog.query(sql.trim().replaceAll(";$", ""), this::begin, json ? this::printObject : this::addRow);
            table.print(out());
        }
    }

    private void begin(List<String> names) {
        columns = names;
        if (!json && !names.isEmpty()) {
            table.add(names);
        }
    }

    private void addRow(List<Object> values) {
        table.add(values.stream()
                .map(value -> value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value)
                .collect(toList()));
        if (table.size() == ROWS_A_PAGE) {
            table.print(out());
        }
    }

    private void printObject(List<Object> values) {
        Map<String, Object> row = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            row.put(row.containsKey(columns.get(i)) ? columns.get(i) + "_" + (i + 1) : columns.get(i), values.get(i));
        }
        out().println(Json.write(row));
    }
}
