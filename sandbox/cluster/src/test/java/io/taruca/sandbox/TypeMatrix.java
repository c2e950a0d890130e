package io.taruca.sandbox;

import static java.util.stream.Collectors.joining;

import io.taruca.config.Format;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Six rows with the extreme values of every type. Each begins with its name in the column p, and an empty value is null. */
record TypeMatrix(List<List<String>> rows) {
    private static final Map<String, List<String>> VALUES = new LinkedHashMap<>();

    static {
        VALUES.put("string", List.of("Ñandú 日本 😀", " two\nlines\t\u0001", "NULL?"));
        VALUES.put("boolean", List.of("true", "false"));
        VALUES.put("tinyint", List.of("-128", "127"));
        VALUES.put("smallint", List.of("-32768", "32767"));
        VALUES.put("int", List.of("-2147483648", "2147483647"));
        VALUES.put("bigint", List.of("-9223372036854775808", "9223372036854775807"));
        VALUES.put("float", List.of("-3.4028235E38", "1.4E-45", "0.1", "NaN", "Infinity"));
        VALUES.put("double", List.of("-1.7976931348623157E308", "4.9E-324", "0.1", "NaN", "-Infinity"));
        VALUES.put("decimal(9,2)", List.of("-9999999.99", "9999999.99", "-0.01"));
        VALUES.put("decimal(18,4)", List.of("-99999999999999.9999", "99999999999999.9999", "-0.0001"));
        VALUES.put(
                "decimal(38,10)",
                List.of("-" + "9".repeat(28) + ".9999999999", "9".repeat(28) + ".9999999999", "-0.0000000001"));
        VALUES.put("date", List.of("0001-01-01", "9999-12-31", "1582-10-04", "1969-12-31", "2019-09-08"));
        VALUES.put(
                "timestamp",
                List.of(
                        "1900-01-01 00:00:00",
                        "9999-12-31 23:59:59.999",
                        "1960-02-29 01:02:03.456",
                        "2019-09-08 00:30:00",
                        "2019-04-06 23:30:00"));
        VALUES.put("varchar(3)", List.of("Ñ日😀", " a "));
        VALUES.put("char(3)", List.of("Ñ日😀", "😀  ", " a "));
        VALUES.put("binary", List.of("AP8KXE4=", "/w==", "UVVKRA=="));
    }

    static final List<String> TYPES = List.copyOf(VALUES.keySet());
    static final List<String> NAMES =
            IntStream.range(0, TYPES.size()).mapToObj(i -> "c" + i).toList();
    static final String SELECT = "SELECT p, " + String.join(", ", NAMES) + " FROM %s";

    /** The installed formats that keep their rows in files. */
    static Stream<Format> fileFormats() {
        return Format.installed().stream().filter(format -> !format.traits().writesRowsByKey());
    }

    static TypeMatrix whole() {
        List<List<String>> rows = new ArrayList<>();
        for (int row = 0; row < 6; row++) {
            List<String> values = new ArrayList<>(List.of("r" + row));
            for (List<String> all : VALUES.values()) {
                values.add(row < all.size() ? all.get(row) : "");
            }
            rows.add(values);
        }
        return new TypeMatrix(rows);
    }

    /** Without the values that the format refuses. */
    static TypeMatrix storableIn(Format format) {
        return !format.equals(Format.AVRO)
                ? whole()
                : new TypeMatrix(whole().rows.stream()
                        .map(row -> row.stream()
                                .map(value -> value.replaceAll("0001-01-01|1582-10-04", "1582-10-15"))
                                .toList())
                        .toList());
    }

    /** Each as "name type". */
    static String[] columns() {
        return IntStream.range(0, TYPES.size())
                .mapToObj(i -> NAMES.get(i) + " " + TYPES.get(i))
                .toArray(String[]::new);
    }

    /** With every value in another row. */
    TypeMatrix reversed() {
        List<List<String>> moved = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            moved.add(new ArrayList<>(rows.get(rows.size() - 1 - row)));
            moved.get(row).set(0, rows.get(row).get(0));
        }
        return new TypeMatrix(moved);
    }

    /** Of the column that has {@code TYPES.get(column)}. */
    List<String> valuesOf(int column) {
        return rows.stream().map(row -> row.get(column + 1)).toList();
    }

    String csv() {
        return rows.stream()
                .map(row -> row.stream().collect(joining("\",\"", "\"", "\"\n")))
                .collect(joining("", "p," + String.join(",", NAMES) + "\n", ""));
    }

    /** As {@link #SELECT} gives them. */
    List<String> expected() {
        return rows.stream()
                .map(row -> row.stream()
                        .map(value -> value.isEmpty() ? "NULL" : value)
                        .collect(joining("|")))
                .toList();
    }
}
