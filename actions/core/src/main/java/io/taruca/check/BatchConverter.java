package io.taruca.check;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.InputOptions;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawBatch;
import io.taruca.read.InputFile;
import io.taruca.spill.Origins;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Types and checks the records of one file, on one thread. */
public final class BatchConverter {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\b(sub)?total(s|es)?\\b");

    private final List<Column> columns;
    private final int fileNumber;
    private final ColumnConverter[] converters;
    private final ViolationSink violationSink;
    private final Batch batch;
    private final SortedMap<Integer, List<Violation>> found = new TreeMap<>();
    private final InputOptions input;
    private int firstError;

    /** {@code fileNumber} is the file's place among the inputs. It fills {@code batch} again and again. */
    public BatchConverter(
            TableDefinition table,
            List<ColumnRules> rules,
            int fileNumber,
            InputFile file,
            Conventions conventions,
            ViolationSink violationSink,
            Batch batch) {
        this.columns = table.columns();
        this.input = table.input();
        this.fileNumber = fileNumber;
        this.violationSink = violationSink;
        this.batch = batch;
        converters = new ColumnConverter[columns.size()];
        Row row = new Row(batch);
        Arrays.setAll(converters, i -> new ColumnConverter(table, i, rules.get(i), file, conventions, row, this::note));
    }

    /** Returns the rows that break no rule or only a warning. {@code excluded} is given those that a rule leaves out. */
    public Batch convert(RawBatch raw, Row.Sink excluded) throws IOException {
        batch.reset(raw.size());
        firstError = raw.size();
        long[] origins = batch.origins();
        for (int row = 0; row < raw.size(); row++) {
            origins[row] = Origins.of(fileNumber, raw.line(row));
        }
        for (int i = 0; i < converters.length; i++) {
            converters[i].convert(raw.column(i), raw.size());
        }
        if (!found.isEmpty()) {
            takeOutBroken(raw, excluded);
        }
        return batch;
    }

    private void note(int row, Column column, @Nullable String text, BadValue why, Severity severity) {
        String description =
                (text == null ? "column " : Texts.value(text) + " in column ") + column.name() + " " + why.reason();
        // Only a load's first error shows its advice, which may take long to find.
        boolean first = severity == Severity.ERROR && row < firstError;
        firstError = first ? row : firstError;
        found.computeIfAbsent(row, unused -> new ArrayList<>())
                .add(ImmutableViolation.of(
                        batch.origins()[row],
                        column.name(),
                        severity,
                        why.code(),
                        description,
                        first ? why.advice() : ""));
    }

    private void takeOutBroken(RawBatch raw, Row.Sink excluded) throws IOException {
        BitSet broken = new BitSet();
        Row row = new Row(batch);
        for (Map.Entry<Integer, List<Violation>> violations : found.entrySet()) {
            row.at(violations.getKey());
            Severity gravest = report(violations.getValue(), raw.texts(row.index()), row);
            broken.set(row.index(), gravest != Severity.WARN);
            if (gravest == Severity.EXCLUDE) {
                excluded.accept(row);
            }
        }
        found.clear();
        batch.remove(broken);
    }

    /** Returns the gravest severity. */
    private Severity report(List<Violation> violations, String[] fields, Row row) throws IOException {
        Map<String, String> record = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i++) {
            record.put(columns.get(i).name(), columns.get(i).inFile() ? fields[i] : converters[i].given());
        }
        String hint = hint(violations, fields, row);
        violations.replaceAll(
                violation -> ImmutableViolation.copyOf(violation).withDescription(violation.description() + hint));
        return violationSink.addOfRow(violations, Json.write(record));
    }

    private String hint(List<Violation> violations, String[] fields, Row row) {
        if ((input.kind().text() || input.kind() == InputOptions.Kind.EXCEL)
                && Arrays.stream(fields)
                        .anyMatch(field -> field != null && TOTAL.matcher(field).find())) {
            return "; if this is a totals row at the end, "
                    + Advice.setting(
                            Key.INPUT_TRAILER_LINES, input.trailerLines().orElse(0) + 1) + " leaves it out";
        }
        boolean unparsed = violations.stream().anyMatch(violation -> violation.code() == ErrorCode.VALUE_INVALID);
        boolean noTypedValue = IntStream.range(0, fields.length)
                .allMatch(i -> columns.get(i).type().kind() == ColumnType.Kind.STRING
                        || !columns.get(i).inFile()
                        || row.isNull(i));
        return unparsed && noTypedValue && Origins.line(row.origin()) <= 5
                ? "; if this is a units row or a second header, remove it"
                : "";
    }
}
