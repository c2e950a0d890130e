package io.taruca.check;

import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.ValueCheck;
import io.taruca.parse.ValueParser;
import io.taruca.read.InputFile;
import io.taruca.spill.Origins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Types and checks the records of one file, on one thread. */
public final class RowConverter {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\b(sub)?total(s|es)?\\b");

    private final Column[] columns;
    private final ColumnRules[] rules;
    private final ValueParser[] parsers;
    private final boolean[] strings;
    private final String[] given;
    private final @Nullable String nullValue;
    private final ViolationSink violationSink;
    private final List<Violation> found = new ArrayList<>();
    private final Row row;
    private int unparsed;

    public RowConverter(
            TableDefinition table,
            List<ColumnRules> rules,
            InputFile file,
            Conventions conventions,
            ViolationSink violationSink) {
        this.columns = table.columns().toArray(new Column[0]);
        this.rules = rules.toArray(new ColumnRules[0]);
        this.violationSink = violationSink;
        this.nullValue = table.input().nullText().orElse(null);
        row = new Row(columns.length);
        parsers = new ValueParser[columns.length];
        strings = new boolean[columns.length];
        given = new String[columns.length];
        for (int i = 0; i < columns.length; i++) {
            Column column = columns[i];
            strings[i] = column.type().equals(ColumnType.STRING);
            if (column.constant().isPresent()) {
                given[i] = column.constant().get();
                parsers[i] = ValueParser.ofStated(column, table.timestampZone(), given[i]);
            } else {
                parsers[i] = ValueParser.of(column, table.timestampZone(), conventions);
            }
            if (column.fromFileName().isPresent()) {
                given[i] = file.givenText(column).orElseThrow(() -> nameMismatch(column, file));
            }
        }
    }

    private static TarucaException nameMismatch(Column column, InputFile file) {
        return new TarucaException(
                ErrorCode.FILE_NAME_MISMATCH,
                "the name " + file.name() + " does not match "
                        + column.fromFileName().get() + ", which gives " + column.name() + ".",
                "Rename the file, or correct " + ColumnKey.FROM_FILE_NAME.of(column.name()) + ".");
    }

    /** The last record converted. A value that could not be used is null in it. */
    public Row row() {
        return row;
    }

    /** Returns the gravest violation's severity, or null if the record has none. */
    public @Nullable Severity convert(String[] fields, long origin) throws IOException {
        row.setOrigin(origin);
        unparsed = 0;
        for (int i = 0; i < columns.length; i++) {
            convert(given[i] != null ? given[i] : fields[i], i);
        }
        return found.isEmpty() ? null : report(fields);
    }

    private void convert(@Nullable String field, int index) {
        String text = field == null || strings[index] ? field : field.trim();
        ColumnRules checks = rules[index];
        if (text == null || text.equals(nullValue)) {
            row.setNull(index);
            if (!columns[index].nullable()) {
                note(index, null, checks.missing(), unusable(index));
            } else if (!checks.isExpected(row, index)) {
                note(index, null, checks.unexpected(), Severity.ERROR);
            }
            return;
        }
        try {
            parsers[index].parse(text, row, index);
            for (ValueCheck check : checks.essential()) {
                check.check(text, row, index);
            }
        } catch (BadValue e) {
            row.setNull(index);
            unparsed += e.code() == ErrorCode.VALUE_INVALID ? 1 : 0;
            // An ambiguity is the file's and not the row's: leaving such rows out would lose good ones.
            note(index, text, e, e.code() == ErrorCode.VALUE_AMBIGUOUS ? Severity.ERROR : unusable(index));
            return;
        }
        if (!checks.isExpected(row, index)) {
            note(index, text, checks.unexpected(), Severity.ERROR);
        }
        for (ValueCheck check : checks.quality()) {
            try {
                check.check(text, row, index);
            } catch (BadValue e) {
                note(index, text, e, columns[index].onViolation());
            }
        }
    }

    /** A row cannot be kept without its partition or key. */
    private Severity unusable(int index) {
        Column column = columns[index];
        return column.identifying() && column.onViolation() == Severity.WARN ? Severity.ERROR : column.onViolation();
    }

    private void note(int index, @Nullable String text, BadValue why, Severity severity) {
        String name = columns[index].name();
        String description = (text == null ? "column " : Texts.value(text) + " in column ") + name + " " + why.reason();
        found.add(ImmutableViolation.of(row.origin(), name, severity, why.code(), description, why.advice()));
    }

    private Severity report(String[] fields) throws IOException {
        Map<String, String> record = new LinkedHashMap<>();
        for (int i = 0; i < columns.length; i++) {
            record.put(columns[i].name(), given[i] != null ? given[i] : fields[i]);
        }
        String hint = hint(fields);
        String shown = Json.write(record);
        Severity gravest = Severity.WARN;
        for (int i = 0; i < found.size(); i++) {
            Violation violation = found.get(i);
            violationSink.add(
                    ImmutableViolation.copyOf(violation).withDescription(violation.description() + hint),
                    i < ViolationSink.RECORDS_A_ROW ? shown : "");
            gravest = violation.severity().compareTo(gravest) < 0 ? violation.severity() : gravest;
        }
        found.clear();
        return gravest;
    }

    private String hint(String[] fields) {
        if (Arrays.stream(fields)
                .anyMatch(field -> field != null && TOTAL.matcher(field).find())) {
            return "; if this is a totals row, " + Key.INPUT_TRAILER_LINES + " leaves it out";
        }
        boolean noTypedValue =
                IntStream.range(0, columns.length).allMatch(i -> strings[i] || given[i] != null || row.isNull(i));
        return unparsed > 0 && noTypedValue && Origins.line(row.origin()) <= 5
                ? "; if this is a units row or a second header, remove it"
                : "";
    }
}
