package io.taruca.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.table.HiveHandler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Parses what Hive prints of a table or a partition, since JDBC offers no other way to learn it. */
final class HiveDescription {
    /** The property of a partition's entry that names its SerDe's class. */
    static final String SERDE = "serde library";

    private final List<String> columns = new ArrayList<>();
    private final List<String> partitionColumns = new ArrayList<>();
    private final Map<String, String> comments = new HashMap<>();
    private final Map<String, String> details = new HashMap<>();
    private final List<String> parameters = new ArrayList<>();

    /** From the rows of DESCRIBE, with or without FORMATTED. */
    HiveDescription(List<List<String>> rows) {
        List<String> section = columns;
        for (List<String> row : rows) {
            String label = Texts.lower(row.get(0).trim());
            String value = row.get(1).trim();
            if (label.equals("# partition information")) {
                section = partitionColumns;
            } else if (label.startsWith("#")) {
                section = label.startsWith("# col_name") ? section : null;
            } else if (section != null && !label.isEmpty()) {
                section.add(label + " " + Texts.lower(value));
                String comment = row.get(2).trim();
                if (!comment.isEmpty()) {
                    comments.put(label, comment);
                }
            } else if (label.isEmpty()) {
                // Hive lists parameters in its second and third columns.
                details.putIfAbsent(Texts.lower(value), row.get(2).trim());
                if (!value.isEmpty()) {
                    parameters.add(Texts.lower(value));
                }
            } else {
                details.putIfAbsent(label.replaceAll(":$", ""), value);
            }
        }
        columns.removeAll(partitionColumns);
    }

    /** From three of Hive's statements that cost the same however many partitions there are. */
    HiveDescription(List<List<String>> described, List<List<String>> createTable, List<List<String>> properties) {
        this(described);
        String statement = createTable.stream().map(row -> row.get(0)).collect(joining("\n"));
        details.put(
                "table type",
                statement.startsWith("CREATE EXTERNAL TABLE")
                        ? "EXTERNAL"
                        : statement.matches("(?s)CREATE (MATERIALIZED )?VIEW .*") ? "VIEW" : "OTHER");
        Matcher clause = Pattern.compile("(?m)^(?:STORED AS )?(LOCATION|INPUTFORMAT) *\n *'(.*)' *$")
                .matcher(statement);
        while (clause.find()) {
            details.put(Texts.lower(clause.group(1)), unquoted(clause.group(2)));
        }
        // Of the SerDe's parameters, which no other statement shows.
        Matcher parameter = Pattern.compile("(?m)^  '([^']*)'='(.*)'[,)] *$")
                .matcher(StringUtils.substringBefore(statement, "\nTBLPROPERTIES ("));
        while (parameter.find()) {
            details.putIfAbsent(Texts.lower(parameter.group(1)), unquoted(parameter.group(2)));
        }
        if (Pattern.compile("(?m)^CLUSTERED BY \\(").matcher(statement).find()) {
            details.put("num buckets", "1");
        }
        properties.forEach(row ->
                details.putIfAbsent(Texts.lower(row.get(0).trim()), row.get(1).trim()));
    }

    private static String unquoted(String literal) {
        return literal.replaceAll("\\\\([';])", "$1");
    }

    /** Each partition in the plan that Hive's EXPLAIN EXTENDED prints, by its values. */
    static Map<List<String>, TableEntry> ofPartitionsInPlan(List<List<String>> plan, List<Field> partitionColumns) {
        Map<List<String>, TableEntry> found = new HashMap<>();
        Map<String, String> values = new HashMap<>();
        HiveDescription partition = new HiveDescription(Collections.emptyList());
        Map<String, String> section = null;
        for (List<String> row : plan) {
            String line = StringUtils.stripStart(row.get(0), " ");
            if (line.equals("partition values:")) {
                values.clear();
                partition = new HiveDescription(Collections.emptyList());
                section = values;
            } else if (section != null && line.equals("properties:")) {
                section = partition.details;
            } else if (section != null && line.startsWith("serde: ")) {
                // The table's own properties follow.
                section = null;
                String[] names = partition.detail("columns").split(",", -1);
                String[] types = partition.detail("columns.types").split(":", -1);
                for (int i = 0; i < Math.min(names.length, types.length); i++) {
                    partition.columns.add(names[i] + " " + types[i]);
                }
                partition.details.put("inputformat", partition.detail("file.inputformat"));
                partition.details.put(SERDE, partition.detail("serialization.lib"));
                if (!partition.detail("location").isEmpty()) {
                    found.put(
                            partitionColumns.stream()
                                    .map(field -> values.getOrDefault(field.name(), ""))
                                    .collect(toList()),
                            partition.entry());
                }
            } else if (section != null) {
                section.put(Texts.lower(StringUtils.substringBefore(line, " ")), StringUtils.substringAfter(line, " "));
            }
        }
        return found;
    }

    /** A partition's entry has the form of a table's. Its properties include its statistics and its SerDe's parameters. */
    TableEntry entry() {
        return ImmutableTableEntry.builder()
                .columns(columns)
                .partitionColumns(partitionColumns)
                .comments(comments)
                .view(detail("table type").endsWith("VIEW"))
                .external(detail("table type").startsWith("EXTERNAL"))
                .bucketed(detail("num buckets").matches("[1-9]\\d*")
                        || !detail("spark.sql.sources.schema.numbuckets").isEmpty())
                .format(detail(detail(HiveHandler.PROPERTY).isEmpty() ? "inputformat" : HiveHandler.PROPERTY))
                .inputFormat(detail("inputformat"))
                .location(new CatalogPath(detail("location")))
                .properties(details)
                .build();
    }

    /** The names of the properties and the SerDe's parameters in DESCRIBE FORMATTED, in lower case. */
    List<String> parameters() {
        return parameters;
    }

    private String detail(String name) {
        return details.getOrDefault(name, "");
    }
}
