package io.taruca.engine;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Machine;
import io.taruca.common.Parallel;
import io.taruca.common.Texts;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.input.Slice;
import io.taruca.input.Source;
import io.taruca.journal.DataFile;
import io.taruca.table.ImmutableShape;
import io.taruca.table.Row;
import io.taruca.table.Severity;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.BadValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.annotation.Nullable;

/** Reads, holds and writes rows on this process's threads. Each of Spark's tasks runs one too. */
public final class EmbeddedEngine implements Engine {
    /** The place of the rows among {@link #stores}. The values of each search for duplicates follow. */
    public static final int ROWS = 0;

    private final Table table;
    private final List<ColumnRules> rules;
    private final Grouping grouping;
    private final Disks disks;
    private final int threads;
    private final List<Duplicates> duplicates;
    private final List<RowStore> stores = new ArrayList<>();

    /** How rows are held. */
    public enum Grouping {
        BY_PARTITION,
        /** For rows that will find their partitions in a merge. */
        NONE
    }

    public EmbeddedEngine(Table table, List<ColumnRules> rules, Grouping grouping, Disks disks, int threads) {
        this.table = table;
        this.rules = rules;
        this.grouping = grouping;
        this.disks = disks;
        this.threads = threads;
        duplicates = Duplicates.of(table);
        Shape shape = table.inputShape();
        int sharers = (1 + duplicates.size()) * Machine.THREADS / threads;
        boolean needsWholeRows = table.startsSpark() || !duplicates.isEmpty();
        stores.add(new RowStore(shape, needsWholeRows ? shape.indexesOf(shape.names()) : shape.dataIndexes(), sharers));
        duplicates.forEach(search -> stores.add(search.newStore(sharers)));
    }

    public static int storeOfSearch(int search) {
        return ROWS + 1 + search;
    }

    public List<RowStore> stores() {
        return stores;
    }

    @Override
    public Tally read(List<Slice> slices, Findings findings, Log remarks, Progress progress) throws IOException {
        Tally tally = new InputReader(table, slices, disks, remarks, progress)
                .read(threads, () -> new Worker(findings), findings::hopeless);
        stores.get(ROWS).groups().forEach(group -> tally.reach(group.name(), group.files()));
        return tally;
    }

    private final class Worker implements InputReader.Worker {
        private final Shape shape = table.inputShape();
        private final Findings findings;
        private final PartitionRouter router;
        private final RowStore.Appender excluded;
        private final Duplicates.Collector[] collectors = new Duplicates.Collector[duplicates.size()];
        private @Nullable RowConverter converter;
        private @Nullable Source converted;

        Worker(Findings findings) {
            this.findings = findings;
            router = new PartitionRouter(
                    stores.get(ROWS),
                    grouping == Grouping.NONE ? ImmutableShape.copyOf(shape).withPartitionedBy() : shape);
            excluded = findings.leftOut().appender();
            Arrays.setAll(collectors, i -> duplicates.get(i).collector(stores.get(storeOfSearch(i))));
        }

        @Override
        public Source.Records recordsOf(int number, InputFile file, Source source) {
            if (converter == null || converted != source) {
                converter = new RowConverter(table, rules, file, source.conventions(), findings);
                converted = source;
            }
            RowConverter current = converter;
            return new Source.Records() {
                @Override
                public void record(String[] fields, long line) throws IOException {
                    Severity severity = current.convert(fields, Origins.of(number, line));
                    if (severity == null || severity == Severity.WARN) {
                        keep(current.row());
                    } else if (severity == Severity.EXCLUDE) {
                        leaveOut(current.row());
                    }
                }

                @Override
                public void malformed(long line, String text, BadValue why) throws IOException {
                    String description = "the row " + Texts.value(text) + " " + why.reason();
                    findings.add(
                            ImmutableViolation.of(
                                    Origins.of(number, line),
                                    "",
                                    Severity.ERROR,
                                    why.code(),
                                    description,
                                    why.advice()),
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
                PartitionRouter.checkCount(findings.leftOut().groupCount());
            } else if (table.mode() == Table.Mode.FULL) {
                findings.add(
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

    @Override
    public Map<String, Long> partitions() {
        Map<String, Long> firstOrigins = new TreeMap<>();
        stores.get(ROWS).groups().forEach(group -> firstOrigins.put(group.name(), group.firstOrigin()));
        return firstOrigins;
    }

    @Override
    public Repeats repeats(int search) throws IOException {
        return duplicates.get(search).find(stores.get(storeOfSearch(search)), threads);
    }

    @Override
    public void select(Origins wanted, RowStore.RowSink sink) throws IOException {
        Parallel.forEach(
                stores.get(ROWS).groups(),
                threads,
                group -> group.forEach(row -> {
                    if (wanted.contains(row.origin())) {
                        sink.accept(row);
                    }
                }));
    }

    @Override
    public List<DataFile> write(Output output, Location folder, Location accessModel, Progress progress)
            throws IOException {
        return output.write(stores.get(ROWS), table, folder, accessModel, threads, progress);
    }

    @Override
    public void close() throws IOException {
        for (RowStore store : stores) {
            store.close();
        }
    }
}
