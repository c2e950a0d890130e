package io.taruca.engine;

import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.input.Source;
import io.taruca.journal.DataFile;
import io.taruca.table.Column;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.ImmutableShape;
import io.taruca.table.Part;
import io.taruca.table.Partitions;
import io.taruca.table.Row;
import io.taruca.table.Severity;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.BadValue;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;

/** The embedded engine: reads and checks a load's input, holds its rows, and writes them as data files. */
public final class Intake implements Closeable {
    /** The two columns that {@link #writeForSpark} adds. No defined column begins with an underscore. */
    public static final String ORIGIN = "_origin";

    public static final String EXCLUDED = "_excluded";

    private final Table table;
    private final Shape shape;
    private final List<ColumnRules> rules;
    private final List<InputFile> files;
    private final Location report;
    private final Violations violations;
    private final List<Duplicates> duplicates;
    private final InputReader reader;
    private final RowStore rows;
    /** Excluded rows that name a scope or a key, which must not be taken as absent from the input. */
    private final RowStore leftOut;

    private Shape routed;

    /** A refusal lists its rows in {@code report}. */
    public Intake(
            Table table,
            List<ColumnRules> rules,
            List<InputFile> files,
            String loadId,
            Location report,
            Disks disks,
            Log log) {
        this.table = table;
        this.shape = table.inputShape();
        this.rules = rules;
        this.files = files;
        this.report = report;
        violations = new Violations(table, loadId, files);
        duplicates = Duplicates.of(table);
        reader = new InputReader(table, files, disks, log);
        boolean needsWholeRows = table.merged() || table.hasSparkRules() || !duplicates.isEmpty();
        rows = new RowStore(shape, needsWholeRows ? shape.indexesOf(shape.names()) : shape.dataIndexes());
        leftOut = new RowStore(shape, shape.indexesOf(shape.key()));
        routed = shape;
    }

    /** For rows that will find their partitions in Spark. Call it before reading. */
    public void ignorePartitions() {
        routed = ImmutableShape.copyOf(shape).withPartitionedBy();
    }

    /** Reads everything, and refuses the load if a row has an error. */
    public void read() throws IOException {
        reader.read(Worker::new, violations::hopeless);
        refuseErrors();
        reader.checkCounts();
        checkOneValuePerProcess();
        List<Breach> repeats = new ArrayList<>();
        for (Duplicates search : duplicates) {
            repeats.add(search.find(violations));
        }
        apply(repeats);
    }

    private final class Worker implements InputReader.Worker {
        private final PartitionRouter router = new PartitionRouter(rows, routed);
        private final RowStore.Appender excluded = leftOut.appender();
        private final Duplicates.Collector[] collectors =
                duplicates.stream().map(Duplicates::collector).toArray(Duplicates.Collector[]::new);
        private @Nullable RowConverter converter;
        private int converterFile = -1;

        @Override
        public Source.Records recordsOf(int file, Source source) {
            if (converter == null || converterFile != file) {
                converter = new RowConverter(table, rules, files.get(file), source.conventions(), violations);
                converterFile = file;
            }
            RowConverter current = converter;
            return new Source.Records() {
                @Override
                public void record(String[] fields, long line) throws IOException {
                    Severity severity = current.convert(fields, Origins.of(file, line));
                    if (severity == null || severity == Severity.WARN) {
                        keep(current.row());
                    } else if (severity == Severity.EXCLUDE) {
                        leaveOut(current.row());
                    }
                }

                @Override
                public void malformed(long line, String text, BadValue why) throws IOException {
                    String description = "the row " + Texts.quote(text) + " " + why.reason();
                    violations.add(
                            ImmutableViolation.of(
                                    Origins.of(file, line), "", Severity.ERROR, why.code(), description, why.advice()),
                            text);
                }
            };
        }

        private void keep(Row row) throws IOException {
            router.add(row);
            for (Duplicates.Collector collector : collectors) {
                collector.add(row);
            }
        }

        private void leaveOut(Row row) throws IOException {
            List<String> naming =
                    table.merged() ? shape.key() : shape.partitionedBy().subList(0, table.dropDepth());
            if (Arrays.stream(shape.indexesOf(naming)).noneMatch(row::isNull)) {
                excluded.lane(PartitionRouter.path(row, shape, table.dropDepth()))
                        .add(row);
                PartitionRouter.checkCount(leftOut.groupCount());
            } else if (table.mode() == Table.Mode.FULL) {
                violations.add(
                        ImmutableViolation.of(
                                row.origin(),
                                String.join(", ", naming),
                                Severity.ERROR,
                                ErrorCode.RULE_NOT_NULL,
                                "the row has no usable key, so in full mode its key would be marked deleted",
                                "Correct the row's key."),
                        "");
            }
        }

        @Override
        public void finish() throws IOException {
            router.flush();
            excluded.flush();
            for (Duplicates.Collector collector : collectors) {
                collector.flush();
            }
        }
    }

    private void refuseErrors() throws IOException {
        if (violations.hasErrors()) {
            throw violations.refusal(report);
        }
    }

    private void checkOneValuePerProcess() {
        List<RowStore.Group> inFileOrder = rows.groups();
        inFileOrder.sort(Comparator.comparingLong(RowStore.Group::firstOrigin));
        for (Column column : table.partitionColumns()) {
            if (!column.oneValuePerProcess()) {
                continue;
            }
            Function<RowStore.Group, String> value =
                    group -> Partitions.values(group.name()).get(column.position() - 1);
            for (RowStore.Group other : inFileOrder) {
                RowStore.Group first = inFileOrder.get(0);
                if (!value.apply(other).equals(value.apply(first))) {
                    throw new TarucaException(
                            ErrorCode.PARTITION_MULTIPLE_VALUES,
                            column.name() + " may hold one value per load, but the input has "
                                    + Texts.quote(value.apply(first)) + " (" + violations.place(first.firstOrigin())
                                    + ") and " + Texts.quote(value.apply(other)) + " ("
                                    + violations.place(other.firstOrigin()) + ").",
                            "Split the input by " + column.name() + ", or set "
                                    + ColumnKey.ONE_VALUE_PER_PROCESS.of(column.name()) + " = false.");
                }
            }
        }
    }

    /** Records the rows that break rules judged over the whole load, and refuses it if one is an error. */
    public void apply(List<Breach> breaches) throws IOException {
        if (breaches.stream().allMatch(Breach::isEmpty)) {
            return;
        }
        Parallel.forEach(
                rows.groups(),
                Parallel.CORES,
                group -> group.forEach(row -> {
                    for (Breach breach : breaches) {
                        Optional<Violation> violation = violations.hopeless() ? Optional.empty() : breach.of(row);
                        if (violation.isPresent()) {
                            violations.add(violation.get(), show(row));
                        }
                    }
                }));
        refuseErrors();
    }

    private String show(Row row) {
        Map<String, String> record = new LinkedHashMap<>();
        for (int i = 0; i < shape.fields().size(); i++) {
            Field field = shape.fields().get(i);
            record.put(field.name(), row.isNull(i) ? null : row.text(i, field.type(), table.timestampZone()));
        }
        return Json.write(record);
    }

    /** Call it once every rule has been applied. */
    public void checkRejectedRatio() throws IOException {
        long rejected = violations.excluded().size();
        if (rejected > table.maxRejectedRatio() * reader.rowsRead() || rejected == reader.rowsRead()) {
            throw violations.refusal(
                    ErrorCode.TOO_MANY_REJECTED,
                    rejected + " of " + Texts.count(reader.rowsRead(), "row") + " would be excluded, and "
                            + Key.MAX_REJECTED_RATIO + " is " + table.maxRejectedRatio() + ".",
                    "Correct the file, or raise " + Key.MAX_REJECTED_RATIO + "; at least one row must remain.",
                    report);
        }
    }

    /**
     * Writes the rows that are not excluded, and refuses the load if that leaves one of its scopes without any. In a
     * merged table each row ends with {@code audit}.
     */
    public List<DataFile> writeRows(Location folder, Location accessModel, Row audit) throws IOException {
        Origins excluded = violations.excluded();
        Shape stored = table.shape();
        int width = shape.fields().size();
        List<DataFile> written = new DataFiles(table, Part.MAIN, stored, folder, accessModel)
                .write(
                        rows.groups(),
                        row -> {
                            for (int i = width; i < stored.fields().size(); i++) {
                                row.copy(i, audit, i - width);
                            }
                            return !excluded.contains(row.origin());
                        },
                        Parallel.CORES);
        Set<String> kept = scopesOf(written.stream().map(DataFile::partition));
        for (String scope : scopesOf(
                Stream.concat(rows.groups().stream(), leftOut.groups().stream()).map(RowStore.Group::name))) {
            if (!kept.contains(scope)) {
                throw violations.refusal(
                        ErrorCode.SCOPE_ALL_EXCLUDED,
                        "every row of " + scope + " is excluded, so nothing would replace what the table has there.",
                        "Correct those rows, or take them out of the file.",
                        report);
            }
        }
        return written;
    }

    public Set<String> scopesOf(Stream<String> partitions) {
        return partitions
                .filter(path -> table.dropDepth() > 0)
                .map(path -> Partitions.prefix(path, table.dropDepth()))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    public List<DataFile> writeQualityRows(Location folder, Location accessModel) throws IOException {
        return new DataFiles(table, Part.QUALITY, table.shape().of(Part.QUALITY), folder, accessModel)
                .write(violations.qualityRows(), row -> true, 1);
    }

    /** Writes every row, with {@link #ORIGIN} and {@link #EXCLUDED}, as Parquet files somewhere beneath {@code folder}. */
    public void writeForSpark(Location folder, Location accessModel) throws IOException {
        int width = shape.fields().size();
        Shape flat = ImmutableShape.builder()
                .from(shape)
                .format(Format.PARQUET)
                .partitionedBy(Collections.emptyList())
                .addFields(Field.of(ORIGIN, ColumnType.BIGINT), Field.of(EXCLUDED, ColumnType.parse("boolean")))
                .build();
        List<RowStore.Group> groups = rows.groups();
        if (table.merged()) {
            groups.addAll(leftOut.groups());
        }
        new DataFiles(table, Part.MAIN, flat, folder, accessModel)
                .write(
                        groups,
                        row -> {
                            row.setNumber(width, row.origin());
                            row.setNumber(width + 1, violations.excluded().contains(row.origin()) ? 1 : 0);
                            return true;
                        },
                        Parallel.CORES);
    }

    public long rowsRead() {
        return reader.rowsRead();
    }

    public long rowsRejected() {
        return violations.excluded().size();
    }

    public long rowsWarned() {
        return violations.warnedRows();
    }

    public String sha256(int file) {
        return reader.sha256(file);
    }

    @Override
    public void close() throws IOException {
        rows.close();
        leftOut.close();
        violations.close();
        for (Duplicates search : duplicates) {
            search.close();
        }
    }
}
