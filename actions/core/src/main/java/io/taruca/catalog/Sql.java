package io.taruca.catalog;

import static java.util.stream.Collectors.joining;

import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Names and values as SQL that Spark and Hive read alike. */
public final class Sql {
    private Sql() {}

    public static String name(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    public static String table(TableHandle handle) {
        return name(handle.database()) + "." + name(handle.name());
    }

    /** Hive drops a doubled quote, and expands a dollar sign's braces even inside a literal. */
    public static String literal(String text) {
        StringBuilder sql = new StringBuilder("'");
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '\'' || letter == '\\') {
                sql.append('\\').append(letter);
            } else if (letter == '$' || letter == ';' || letter < ' ') {
                sql.append(String.format("\\%03o", (int) letter));
            } else {
                sql.append(letter);
            }
        }
        return sql.append('\'').toString();
    }

    static String columns(List<Field> fields) {
        return fields.stream()
                .map(field -> {
                    String comment = field.comment();
                    return name(field.name()) + " " + field.type()
                            + (comment == null ? "" : " COMMENT " + literal(comment));
                })
                .collect(joining(", ", "(", ")"));
    }

    /** The columns beneath a shorter path are named without a value. */
    static String partition(List<Field> fields, String path) {
        List<String> values = Partitions.values(path);
        return IntStream.range(0, fields.size())
                .mapToObj(i -> name(fields.get(i).name()) + (i < values.size() ? " = " + literal(values.get(i)) : ""))
                .collect(joining(", ", "PARTITION (", ")"));
    }

    public static String createTable(TableHandle handle, Registration wanted, Map<String, String> properties) {
        StringJoiner sql = new StringJoiner(" ").add("CREATE EXTERNAL TABLE " + table(handle));
        if (!wanted.columns().isEmpty()) {
            sql.add(columns(wanted.columns()));
        }
        if (!wanted.partitionColumns().isEmpty()) {
            sql.add("PARTITIONED BY " + columns(wanted.partitionColumns()));
        }
        sql.add(wanted.clause());
        if (wanted.hasLocation()) {
            sql.add("LOCATION " + literal(handle.location().uri()));
        }
        if (!properties.isEmpty()) {
            sql.add(properties(properties));
        }
        return sql.toString();
    }

    static String properties(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(entry -> literal(entry.getKey()) + " = " + literal(entry.getValue()))
                .collect(joining(", ", "TBLPROPERTIES (", ")"));
    }
}
