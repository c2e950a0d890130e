package io.taruca.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.ColumnKey;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawValues;
import io.taruca.parse.ValueCheck;
import io.taruca.parse.ValueParser;
import io.taruca.read.InputFile;
import java.util.BitSet;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Types and checks one column of one file's records, on one thread. A value that cannot be used becomes null. */
final class ColumnConverter {
    /** Takes what is wrong with a row's value. {@code text} is null if there is no value. */
    interface Notes {
        void note(int row, Column column, @Nullable String text, BadValue why, Severity severity);
    }

    private final Column column;
    private final int index;
    private final ColumnRules rules;
    private final Row row;
    private final Notes notes;
    private final ValueParser parser;
    private final @Nullable String given;
    private final @Nullable String nullText;
    private final @Nullable Bytes nullBytes;
    private final boolean nullMayBeTyped;
    private final BitSet refused = new BitSet();
    private RawValues raw = new RawValues();

    /** Fills the column {@code index} of the batch that {@code row} views. */
    ColumnConverter(
            TableDefinition table,
            int index,
            ColumnRules rules,
            InputFile file,
            Conventions conventions,
            Row row,
            Notes notes) {
        this.column = table.columns().get(index);
        this.index = index;
        this.rules = rules;
        this.row = row;
        this.notes = notes;
        given = column.inFile() ? null : file.givenText(column).orElseThrow(() -> nameMismatch(column, file));
        parser = column.constant().isPresent()
                ? ValueParser.ofStated(
                        column, table.timestampZone(), column.constant().get())
                : ValueParser.of(column, table.timestampZone(), conventions);
        nullText = table.input().nullTexts(column).stream()
                .findFirst()
                .filter(text -> text.equals(trimmed(text)))
                .orElse(null);
        nullBytes = nullText == null ? null : Bytes.of(nullText.getBytes(UTF_8));
        nullMayBeTyped =
                nullText != null && !nullText.isEmpty() && nullText.matches("[-+\\d].*|true|false|NaN|Infinity");
    }

    private static TarucaException nameMismatch(Column column, InputFile file) {
        return new TarucaException(
                ErrorCode.FILE_NAME_MISMATCH,
                "the name " + file.name() + " does not match "
                        + column.fromFileName().get() + ", which gives " + column.name() + ".",
                "Rename the file, or correct " + ColumnKey.FROM_FILE_NAME.of(column.name()) + ".");
    }

    /** The text that every row is given, if the column is not in the file. */
    @Nullable
    String given() {
        return given;
    }

    void convert(RawValues values, int size) {
        Vector to = row.batch().column(index);
        raw = values;
        refused.clear();
        if (given != null) {
            convertGiven(size, to);
        } else if (nullMayBeTyped && raw.form() != RawValues.Form.TEXT) {
            IntStream.range(0, size).forEach(this::parse);
        } else {
            findNulls(size, to.nulls());
            parser.convert(raw, size, to, this::parse);
        }
        if (!rules.surelyPass(to, size)) {
            check(size);
        }
    }

    private void convertGiven(int size, Vector to) {
        parse(0);
        if (refused.isEmpty()) {
            to.fill(size, to, 0);
        } else {
            IntStream.range(1, size).forEach(this::parse);
        }
    }

    private void findNulls(int size, boolean[] nulls) {
        System.arraycopy(raw.vector().nulls(), 0, nulls, 0, size);
        if (nullBytes != null && raw.form() == RawValues.Form.TEXT) {
            long[] slices = raw.vector().numbers();
            Bytes text = raw.vector().view();
            int length = nullBytes.size();
            for (int i = 0; i < size; i++) {
                if (Vector.length(slices[i]) == length
                        && (length == 0 || text.matches(Vector.start(slices[i]), nullBytes, 0, length))) {
                    nulls[i] = true;
                }
            }
        }
    }

    private String trimmed(String field) {
        return column.type().kind() == ColumnType.Kind.STRING ? field : field.trim();
    }

    private @Nullable String text(int at) {
        String field = given != null ? given : raw.text(at);
        return field == null ? null : trimmed(field);
    }

    private void parse(int at) {
        String text = text(at);
        try {
            if (text == null || text.equals(nullText)) {
                row.at(at).setNull(index);
            } else {
                parser.parse(text, row.at(at), index);
            }
        } catch (BadValue e) {
            refuse(at, e);
        }
    }

    private void refuse(int at, BadValue why) {
        row.at(at).setNull(index);
        refused.set(at);
        // An ambiguity is the file's and not the row's: leaving such rows out would lose good ones.
        notes.note(at, column, text(at), why, why.code() == ErrorCode.VALUE_AMBIGUOUS ? Severity.ERROR : unusable());
    }

    private void check(int size) {
        Supplier<String> text = () -> requireNonNull(text(row.index()));
        for (int at = 0; at < size; at++) {
            if (!row.at(at).isNull(index)) {
                checkValue(at, text);
            } else if (!refused.get(at)) {
                checkNull(at);
            }
        }
    }

    private void checkNull(int at) {
        if (!column.nullable()) {
            notes.note(at, column, null, rules.missing(), unusable());
        } else if (!rules.isExpected(row, index)) {
            notes.note(at, column, null, rules.unexpected(), Severity.ERROR);
        }
    }

    private void checkValue(int at, Supplier<String> text) {
        try {
            for (ValueCheck check : rules.essential()) {
                check.check(text, row, index);
            }
        } catch (BadValue e) {
            refuse(at, e);
            return;
        }
        if (!rules.isExpected(row, index)) {
            notes.note(at, column, text.get(), rules.unexpected(), Severity.ERROR);
        }
        for (ValueCheck check : rules.quality()) {
            try {
                check.check(text, row, index);
            } catch (BadValue e) {
                notes.note(at, column, text.get(), e, column.onViolation());
            }
        }
    }

    /** A row cannot be kept without its partition or key. */
    private Severity unusable() {
        return column.identifying() && column.onViolation() == Severity.WARN ? Severity.ERROR : column.onViolation();
    }
}
