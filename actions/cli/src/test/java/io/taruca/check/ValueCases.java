package io.taruca.check;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A table whose column {@code v} is under test, in the short notation of the tests' tables. */
final class ValueCases {
    private ValueCases() {}

    /** {@code keys} are parted by ampersands, and {@code v.} stands for {@code column.v.}. */
    static Warehouse table(Path dir, String type, String keys) {
        String settings = keys == null ? "" : keys.replace(" & ", "\n").replaceAll("(?m)^v\\.", "column.v.");
        return new Warehouse(dir, Warehouse.replacing("v " + type) + "input.separator = ;\n" + settings + "\n");
    }

    /** {@code values} are parted by tildes, and an underscore stands for a space. */
    static String file(String values) {
        StringBuilder file = new StringBuilder("p;v\n");
        String[] fields = values.replace('_', ' ').split("~", -1);
        for (int i = 0; i < fields.length; i++) {
            file.append(i).append(';').append(fields[i]).append('\n');
        }
        return file.toString();
    }

    /** In the notation of {@link #file}. */
    static String stored(Warehouse table) throws IOException {
        List<String> values = table.rows().stream()
                .map(row -> row.substring(row.indexOf('|') + 1).replace(' ', '_'))
                .toList();
        return String.join("~", values);
    }

    /** Loads the data files of {@code source} into {@code target}. */
    static Warehouse.Result copy(Warehouse source, String format, Warehouse target) throws IOException {
        return target.set("input.format", format).set("column.p.value", "0").run("load", source.location());
    }

    static String[] keys(String keys) {
        return Stream.of(keys.split(" & "))
                .map(key -> key.replaceFirst("^v\\.", "column.v."))
                .toArray(String[]::new);
    }
}
