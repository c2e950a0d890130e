package io.taruca.engine;

import io.taruca.check.ColumnRules;
import io.taruca.check.DuplicateSearch;
import io.taruca.check.Duplicates;
import io.taruca.check.ImmutableViolation;
import io.taruca.check.RowConverter;
import io.taruca.check.ViolationSink;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Machine;
import io.taruca.common.Parallel;
import io.taruca.common.Texts;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.parse.BadValue;
import io.taruca.read.InputFile;
import io.taruca.read.Source;
import io.taruca.read.Split;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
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

    private final TableDefinition table;
    private final List<ColumnRules> rules;
    private final Grouping grouping;
    private final FileSystems fileSystems;
    private final int threads;
    private final List<DuplicateSearch> searches;
    private final List<RowStore> stores = new ArrayList<>();

    /** How rows are held. */
    public enum Grouping {
        BY_PARTITION,
        /** For rows that will find their partitions in a merge. */
        NONE
    }

    public EmbeddedEngine(TableDefinition table, Grouping grouping, FileSystems fileSystems, int threads) {
        this.table = table;
        this.rules = ColumnRules.of(table);
        this.grouping = grouping;
        this.fileSystems = fileSystems;
        this.threads = threads;
        searches = DuplicateSearch.of(table);
        TableSchema schema = table.inputSchema();
        int sharers = (1 + searches.size()) * Machine.THREADS / threads;
        boolean needsWholeRows = table.startsSpark() || !searches.isEmpty();
        stores.add(new RowStore(
                schema, needsWholeRows ? schema.indexesOf(schema.names()) : schema.dataIndexes(), sharers));
        searches.forEach(search -> stores.add(search.newStore(sharers)));
    }

    public static int storeOfSearch(int search) {
        return ROWS + 1 + search;
    }

    public List<RowStore> stores() {
        return stores;
    }

    @Override
    public ReadCounts read(List<Split> splits, ViolationSink violationSink, Log inputLog, Progress progress)
            throws IOException {
        ReadCounts readCounts = new InputReader(table, splits, fileSystems, inputLog, progress)
                .read(threads, () -> new Worker(violationSink), violationSink::hopeless);
        stores.get(ROWS).groups().forEach(group -> readCounts.reach(group.name(), group.files()));
        return readCounts;
    }

    private final class Worker implements InputReader.Worker {
        private final TableSchema schema = table.inputSchema();
        private final ViolationSink violationSink;
        private final PartitionRouter router;
        private final RowStore.Appender excluded;
        private final DuplicateSearch.Collector[] collectors = new DuplicateSearch.Collector[searches.size()];
        private @Nullable RowConverter converter;
        private @Nullable Source converted;

        Worker(ViolationSink violationSink) {
            this.violationSink = violationSink;
            router = new PartitionRouter(
                    stores.get(ROWS),
                    grouping == Grouping.NONE
                            ? ImmutableTableSchema.copyOf(schema).withPartitionedBy()
                            : schema);
            excluded = violationSink.leftOut().appender();
            Arrays.setAll(collectors, i -> searches.get(i).collector(stores.get(storeOfSearch(i))));
        }

        @Override
        public Source.Records recordsOf(int number, InputFile file, Source source) {
            if (converter == null || converted != source) {
                converter = new RowConverter(table, rules, file, source.conventions(), violationSink);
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
                    violationSink.add(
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
            for (DuplicateSearch.Collector collector : collectors) {
                collector.add(row);
            }
        }

        private void leaveOut(Row row) throws IOException {
            List<String> naming =
                    table.merged() ? schema.key() : schema.partitionedBy().subList(0, table.dropDepth());
            if (Arrays.stream(schema.indexesOf(naming)).noneMatch(row::isNull)) {
                excluded.lane(PartitionRouter.path(row, schema, table.dropDepth()))
                        .add(row);
                PartitionRouter.checkCount(violationSink.leftOut().groupCount());
            } else if (table.mode() == TableDefinition.Mode.FULL) {
                violationSink.add(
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
            for (DuplicateSearch.Collector collector : collectors) {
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
    public Duplicates duplicates(int search) throws IOException {
        return searches.get(search).find(stores.get(storeOfSearch(search)), threads);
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
