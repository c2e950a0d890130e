package io.taruca.mode;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.data.Batch;
import io.taruca.data.Partitions;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.engine.DataFiles;
import io.taruca.engine.Output;
import io.taruca.engine.WrittenFiles;
import io.taruca.fileformat.BatchWriter;
import io.taruca.fileformat.Footers;
import io.taruca.io.Location;
import io.taruca.spill.Origins;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import io.taruca.table.FileScan;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.annotation.Nullable;

/** Compares stored files with the incoming rows of their keys, and writes anew those in which a row changes. */
final class Rewriting implements Stage<Rewriting.Job, Tally> {
    private static final long serialVersionUID = 1L;

    private final MergeSetup setup;
    private final Origins spared;
    private final boolean declaresColumns;
    private final long bytesAJob;
    private final String targetUri;

    /** Files of one partition, whose rows go into the same new files, so that small ones grow together. */
    static final class Job implements Serializable {
        private static final long serialVersionUID = 1L;

        final String partition;
        /** Whether the files are written anew even if no row changes. */
        final boolean forced;

        final ArrayList<NumberedFile> files = new ArrayList<>();
        /** The groups of {@link MergeSetup#matched} for those files. */
        final ArrayList<String> ranges = new ArrayList<>();

        long bytes;
        /** Whether the partition's new rows go into its files too. */
        boolean takesInserts;

        Job(String partition, boolean forced) {
            this.partition = partition;
            this.forced = forced;
        }
    }

    Rewriting(MergeSetup setup, Origins spared, boolean declaresColumns, List<NumberedFile> files, Location target) {
        this.targetUri = target.uri();
        this.setup = setup;
        this.spared = spared;
        this.declaresColumns = declaresColumns;
        this.bytesAJob = NumberedFile.bytesToScan(files)
                + BatchWriter.BUFFER_BYTES
                + TableFormat.of(setup.schema.format()).staging().writerBytesAColumn()
                        * setup.schema.fields().size();
    }

    @Override
    public List<StoreLayout> reads() {
        return Arrays.asList(setup.matched, setup.inserted);
    }

    @Override
    public List<StoreLayout> fills() {
        return Arrays.asList(setup.moved, setup.traced);
    }

    @Override
    public Collection<String> groupsOf(Job job) {
        List<String> groups = new ArrayList<>(job.ranges);
        if (job.takesInserts) {
            groups.add(job.partition);
        }
        return groups;
    }

    @Override
    public long bytesAJob() {
        return bytesAJob;
    }

    @Override
    public Tally run(Job job, Workbench bench) throws IOException {
        Tally tally = new Tally();
        Location folder = WrittenFiles.folderFor(bench.fileSystems().locate(targetUri), bench);
        Output newRows = setup.newRows();
        RowComparison comparison = new RowComparison(setup, spared, bench);
        DataFiles.Series series =
                new DataFiles(setup.table, newRows, folder, setup.accessModel(bench.fileSystems())).into(job.partition);
        try (DataFiles.Series files = series) {
            ChangedRows changed = new ChangedRows(setup, comparison, files, bench);
            for (NumberedFile file : job.files) {
                Optional<Tally> unchanged = job.forced || !setup.rewritesFiles()
                        ? Optional.empty()
                        : tallyIfUnchanged(file, comparison, bench);
                tally.plus(unchanged.isPresent() ? unchanged.get() : rewrite(file, comparison, changed, files, bench));
            }
            changed.finish();
            if (job.takesInserts) {
                bench.store(setup.inserted)
                        .group(job.partition)
                        .forEachBatch(batch -> files.write(newRows.complete(batch)));
            }
        }
        tally.written.add(folder, series.files());
        return tally;
    }

    private FileScan scan(NumberedFile file, Workbench bench) throws IOException {
        return file.scan(
                setup.schema, IntStream.range(0, setup.schema.fields().size()).toArray(), bench.fileSystems());
    }

    /** Reads only as far as the first row that changes. */
    private Optional<Tally> tallyIfUnchanged(NumberedFile file, RowComparison comparison, Workbench bench)
            throws IOException {
        Tally tally = new Tally();
        try (FileScan scan = scan(file, bench)) {
            for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                if (!decide(batch, comparison, tally, null).isEmpty()) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(tally);
    }

    private Tally rewrite(
            NumberedFile file, RowComparison comparison, ChangedRows changed, DataFiles.Series files, Workbench bench)
            throws IOException {
        Tally tally = new Tally();
        long rows = 0;
        try (FileScan scan = scan(file, bench)) {
            checkCarriable(file, scan, bench);
            for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                rows += batch.size();
                BitSet replaced = decide(batch, comparison, tally, changed);
                if (setup.rewritesFiles()) {
                    batch.remove(replaced);
                    files.write(batch);
                }
                changed.endBatch();
            }
        }
        tally.rewritten.put(file.number, rows);
        if (tally.of(Outcome::replacesARow) > 0) {
            tally.changed.add(file.partition);
        }
        return tally;
    }

    /** Returns the rows that change, and gives them to {@code changed} if there is one. */
    private static BitSet decide(Batch batch, RowComparison comparison, Tally tally, @Nullable ChangedRows changed)
            throws IOException {
        BitSet changing = new BitSet();
        Row stored = new Row(batch);
        for (int row = 0; row < batch.size(); row++) {
            Outcome outcome = comparison.decide(stored.at(row));
            tally.count(outcome);
            if (outcome.changesARow()) {
                changing.set(row);
                if (changed != null) {
                    changed.add(stored, outcome);
                }
            }
        }
        return changing;
    }

    /** Refuses a file whose rows a rewrite would not carry over whole. Another tool's may be named like Taruca's own. */
    private void checkCarriable(NumberedFile file, FileScan scan, Workbench bench) throws IOException {
        TableSchema schema = setup.schema;
        Location location = file.location(bench.fileSystems());
        if (!Partitions.canonicalPath(schema.partitionFields(), file.partition).isPresent()) {
            throw new TarucaException(
                    ErrorCode.TABLE_LAYOUT,
                    location + " holds a changed key in a partition of nulls.",
                    "Give those rows a partition.");
        }
        if (!declaresColumns && (file.foreign || scan.hasUndefinedColumn())) {
            new Footers(TableFormat.of(schema.format()).files(), schema, bench.fileSystems())
                    .checkColumns(location, unused -> {});
        }
    }
}
