package io.taruca.check;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Partitions;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.Column;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.read.InputFile;
import io.taruca.spill.Appender;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
import io.taruca.spill.StoreLayout;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** Everything wrong with a load's rows: the rows of its quality table, or the report of its refusal. */
public final class Violations implements ViolationSink, Closeable {
    private static final int SHOWN = 5;
    private static final int RULES_SHOWN = 20;

    /** A spreadsheet runs a cell that begins so as a formula. */
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]|[\t\r]");

    private final List<InputFile> files;
    private final Masks masks;
    private final TableSchema schema;
    private final RowStore store;

    private final Appender appender;
    private final String partition;
    private final Row row;
    private final Map<String, Long> countsByRule = new TreeMap<>();
    private final Map<Severity, List<Violation>> first = new EnumMap<>(Severity.class);
    private final Origins excluded = new Origins();
    private final Origins warned = new Origins();
    private final AtomicLong errors = new AtomicLong();

    public Violations(TableDefinition table, String loadId, List<InputFile> files) {
        this.files = files;
        masks = new Masks(table);
        schema = table.schema().of(TableRole.QUALITY);
        store = new RowStore(StoreLayout.ofDataFields("violations", schema), RowStore.SMALL_SHARE);

        appender = store.appender();
        partition = Partitions.path(schema.partitionedBy(), Collections.singletonList(loadId));
        row = new Row(schema.fields().size());
    }

    @Override
    public synchronized void add(Violation found, String record) throws IOException {
        Violation violation = masks.hide(found);
        if (violation.severity() == Severity.ERROR) {
            errors.incrementAndGet();
        } else {
            (violation.severity() == Severity.EXCLUDE ? excluded : warned).add(violation.origin());
        }
        countsByRule.merge(
                (violation.code() + " " + violation.subject()).trim() + " (" + violation.severity() + ")",
                1L,
                Long::sum);
        List<Violation> earliest = first.computeIfAbsent(violation.severity(), unused -> new ArrayList<>());
        earliest.add(violation);
        earliest.sort(Comparator.comparingLong(Violation::origin));
        if (earliest.size() > SHOWN) {
            earliest.remove(SHOWN);
        }
        row.setString(0, files.get(Origins.file(violation.origin())).name());
        row.setNumber(1, Origins.line(violation.origin()));
        row.setString(2, violation.subject().isEmpty() ? null : violation.subject());
        row.setString(3, violation.severity().toString());
        row.setString(4, violation.code().name());
        row.setString(5, Texts.withValues(violation.description()));
        row.setString(6, record.isEmpty() ? null : record);
        appender.lane(partition).add(row);
    }

    /** A typed row as a violation's record. */
    public static String show(TableDefinition table, Row row) {
        Map<String, String> record = new LinkedHashMap<>();
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            record.put(
                    column.name(),
                    Masks.hide(column, row.isNull(i) ? null : row.text(i, column.type(), table.timestampZone())));
        }
        return Json.write(record);
    }

    public boolean hasErrors() {
        return errors.get() > 0;
    }

    @Override
    public boolean hopeless() {
        return errors.get() >= MAX_ERRORS;
    }

    public Origins excluded() {
        return excluded;
    }

    public long warnedRows() {
        return warned.size();
    }

    public String place(long origin) {
        return Texts.oneLine(files.get(Origins.file(origin)).name()) + " line " + Origins.line(origin);
    }

    public synchronized List<RowStore.Group> qualityRows() throws IOException {
        appender.flush();
        return store.groups();
    }

    /** Refuses the load for its first error. */
    public synchronized TarucaException refusal(@Nullable Location report) throws IOException {
        Violation earliest = requireNonNull(first.get(Severity.ERROR)).get(0);
        return refusal(
                earliest.code(),
                describe(earliest),
                files.get(Origins.file(earliest.origin())).withEntriesAdvice(earliest.advice()),
                report);
    }

    public synchronized TarucaException refusal(
            ErrorCode code, String problem, String advice, @Nullable Location report) throws IOException {
        StringBuilder text = new StringBuilder(advice);
        if (countsByRule.values().stream().mapToLong(Long::longValue).sum() > 1 || !hasErrors()) {
            countsByRule.entrySet().stream()
                    .limit(RULES_SHOWN)
                    .forEach(rule -> text.append("\n  ")
                            .append(Texts.count(rule.getValue(), "row"))
                            .append(": ")
                            .append(rule.getKey()));
            if (countsByRule.size() > RULES_SHOWN) {
                text.append("\n  and ").append(Texts.count(countsByRule.size() - RULES_SHOWN, "further rule"));
            }
            text.append(hopeless() ? "\nReading stopped there. The first:" : "\nThe first:");
            first.getOrDefault(hasErrors() ? Severity.ERROR : Severity.EXCLUDE, Collections.emptyList())
                    .forEach(violation -> text.append("\n  ").append(describe(violation)));
        }
        // Also for one error, since Oozie's message does not show the value.
        if (report != null) {
            writeReport(report);
            text.append("\nThe refused rows are in ").append(report);
        }
        return new TarucaException(code, problem, text.toString());
    }

    private String describe(Violation violation) {
        return place(violation.origin()) + ": " + violation.description() + ".";
    }

    private static String asText(String cell) {
        return FORMULA.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    private void writeReport(Location report) throws IOException {
        Location draft = report.objectStore() ? report : report.plus("." + UUID.randomUUID());
        draft.delete();
        // Every cell is quoted, so that a spreadsheet that expects another separator finds no formula inside one.
        try (CsvGenerator csv = new CsvFactory()
                .enable(CsvGenerator.Feature.ALWAYS_QUOTE_STRINGS)
                .createGenerator(draft.create())) {
            csv.writeArray(
                    new String[] {"file", "line", "column", "notification", "code", "description", "record"},
                    0,
                    schema.dataFields().size());
            String[] fields = new String[schema.dataFields().size()];
            for (RowStore.Group group : qualityRows()) {
                group.forEachRow(found -> {
                    Arrays.setAll(
                            fields,
                            i -> found.isNull(i)
                                    ? ""
                                    : asText(
                                            found.text(i, schema.fields().get(i).type(), ZoneOffset.UTC)));
                    csv.writeArray(fields, 0, fields.length);
                });
            }
        }
        if (!report.objectStore()) {
            draft.takeAccessOf(report.parent());
            draft.replace(report);
        }
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
