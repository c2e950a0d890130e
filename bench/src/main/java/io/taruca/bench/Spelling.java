package io.taruca.bench;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * How an exporter spells the values of one field.
 *
 * @param writer from the value as plain CSV has it
 * @param keys what Taruca's definition needs for the column
 * @param readAs the type that DuckDB first reads
 * @param sql DuckDB's expression for the value, given the name of what it read
 */
record Spelling(Field field, UnaryOperator<String> writer, String keys, String readAs, UnaryOperator<String> sql) {
    private static final String OVERPUNCHED = "{ABCDEFGHI}JKLMNOPQR";
    private static final LocalDate EXCEL_EPOCH = LocalDate.of(1899, 12, 30);
    private static final List<String> SPANISH_MONTHS =
            List.of("ENE", "FEB", "MAR", "ABR", "MAY", "JUN", "JUL", "AGO", "SEP", "OCT", "NOV", "DIC");
    private static final int TO_SECONDS = "2017-05-21 10:00:00".length();

    static Spelling plain(Field field) {
        return new Spelling(field, value -> value, "", field.type(), name -> name);
    }

    private Spelling written(UnaryOperator<String> otherWriter) {
        return new Spelling(field, otherWriter, keys, readAs, sql);
    }

    private Spelling with(String key, Object value) {
        return new Spelling(field, writer, keys + field.key(key, value), readAs, sql);
    }

    /** {@code expression} has {@code $} for what was read. */
    private Spelling read(String type, String expression) {
        return new Spelling(field, writer, keys, type, name -> expression.replace("$", name));
    }

    String selected() {
        return field.selected(sql.apply(field.name()));
    }

    static Spelling spark(Field field) {
        return field.kind().equals("timestamp")
                ? plain(field).written(value -> withMillis(value).replace(' ', 'T') + "Z")
                : plain(field);
    }

    static Spelling postgres(Field field) {
        return switch (field.kind()) {
            case "boolean" -> plain(field).written(value -> value.substring(0, 1));
            case "timestamp" -> plain(field).written(Spelling::local);
            default -> plain(field);
        };
    }

    /** DuckDB's reader undoes no escape outside quotes. */
    static Spelling dump(Field field) {
        return field.kind().equals("string")
                ? plain(field)
                        .written(value ->
                                value.replace("\\", "\\\\").replace("\t", "\\t").replace("\n", "\\n"))
                        .read(
                                "string",
                                "if(contains($, '\\'), replace(replace(replace(replace($, '\\\\', chr(1)),"
                                        + " '\\t', chr(9)), '\\n', chr(10)), chr(1), '\\'), $)")
                : postgres(field);
    }

    /** DuckDB's reader is given the formats of dates and times, but knows no sign after a number. */
    static Spelling sap(Field field, boolean millis) {
        Spelling plain = plain(field);
        return switch (field.kind()) {
            case "decimal" ->
                plain.written(Spelling::sapAmount)
                        .read(
                                "string",
                                "replace(replace(if(suffix($, '-'), '-' || rtrim($, '-'), $), '.', ''), ',', '.')");
            case "double" -> plain.written(value -> value.replace('.', ','));
            case "date" -> plain.written(Spelling::dottedDate).with("format", "dd.MM.yyyy");
            case "timestamp" ->
                plain.written(value -> dottedDate(value) + (millis ? withMillis(value) : local(value)).substring(10))
                        .with("format", "dd.MM.yyyy HH:mm:ss" + (millis ? ".SSS" : ""));
            default -> plain;
        };
    }

    /** DuckDB knows only English months. */
    static Spelling spanish(Field field) {
        String date = "make_date($[8:11]::int, list_position(['" + String.join("', '", SPANISH_MONTHS)
                + "'], $[4:6]), $[1:2]::int)";
        return switch (field.kind()) {
            case "date" -> plain(field).written(Spelling::spanishDate).read("string", date);
            case "timestamp" ->
                plain(field)
                        .written(value -> spanishDate(value) + local(value).substring(10))
                        .read("string", date + " + $[13:]::time");
            default -> plain(field);
        };
    }

    static Spelling counted(Field field) {
        return switch (field.kind()) {
            case "date" ->
                plain(field)
                        .written(
                                value -> String.valueOf(LocalDate.parse(value).toEpochDay() - EXCEL_EPOCH.toEpochDay()))
                        .with("format", "excelDays")
                        .read("int", "DATE '" + EXCEL_EPOCH + "' + $");
            case "timestamp" ->
                plain(field)
                        .written(value -> String.valueOf(
                                time(value).toInstant(ZoneOffset.UTC).toEpochMilli()))
                        .with("format", "epochMillis")
                        .read("bigint", "epoch_ms($)");
            default -> plain(field);
        };
    }

    static Spelling mainframe(Field field, int width) {
        Spelling plain = plain(field);
        return switch (field.kind()) {
            case "smallint", "int", "bigint" -> plain.written(value -> zeroPadded(value, width));
            case "decimal" ->
                plain.written(value -> zeroPadded(overpunched(value), width))
                        .with("format", "overpunch")
                        .with("impliedDecimals", field.scale())
                        .read("string", overpunchSql(field));
            case "date" -> plain.written(value -> value.replace("-", "")).read("string", "strptime($, '%Y%m%d')");
            case "timestamp" -> plain.written(Spelling::local);
            default -> plain;
        };
    }

    static LocalDateTime time(String value) {
        return LocalDateTime.parse(local(value).replace(' ', 'T'));
    }

    private static String local(String time) {
        return time.replace('T', ' ').replace("Z", "");
    }

    private static String withMillis(String time) {
        String local = local(time);
        return local.length() == TO_SECONDS ? local + ".000" : local;
    }

    private static String dottedDate(String date) {
        return date.substring(8, 10) + "." + date.substring(5, 7) + "." + date.substring(0, 4);
    }

    private static String spanishDate(String date) {
        return date.substring(8, 10) + "-" + SPANISH_MONTHS.get(Integer.parseInt(date, 5, 7, 10) - 1) + "-"
                + date.substring(0, 4);
    }

    private static String sapAmount(String amount) {
        StringBuilder text = new StringBuilder(amount.replace("-", "").replace('.', ','));
        for (int at = text.indexOf(",") - 3; at > 0; at -= 3) {
            text.insert(at, '.');
        }
        return text.append(amount.startsWith("-") ? "-" : "").toString();
    }

    private static String zeroPadded(String digits, int width) {
        return "0".repeat(width - digits.length()) + digits;
    }

    private static String overpunched(String amount) {
        String digits = amount.replace("-", "").replace(".", "");
        int last = digits.length() - 1;
        return digits.substring(0, last)
                + OVERPUNCHED.charAt(digits.charAt(last) - '0' + (amount.startsWith("-") ? 10 : 0));
    }

    private static String overpunchSql(Field field) {
        String letter = "(instr('" + OVERPUNCHED + "', right($, 1)) - 1)";
        return "((left($, -1)::%1$s * 10 + %2$s %% 10) * if(%2$s < 10, 1, -1))::decimal(%3$d,0) * 0.%4$s1"
                .formatted(
                        field.precision() > 18 ? "hugeint" : "bigint",
                        letter,
                        field.precision(),
                        "0".repeat(field.scale() - 1));
    }
}
