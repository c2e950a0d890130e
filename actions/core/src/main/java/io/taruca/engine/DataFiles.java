package io.taruca.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Machine;
import io.taruca.common.Texts;
import io.taruca.data.Batch;
import io.taruca.data.TableRole;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.BatchWriter;
import io.taruca.fileformat.StagingFormat;
import io.taruca.io.Location;
import io.taruca.journal.Bounds;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableDataFile;
import io.taruca.spill.MemoryBudget;
import io.taruca.spill.RowStore;
import io.taruca.table.PartitionValues;
import io.taruca.table.TableFormat;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Writes batches as data files of about the target size, each in the folder of its partition. */
public final class DataFiles {
    private static final int STREAM_BUFFER = 64 << 10;
    private static final int FEWEST_ROWS_BETWEEN_SIZE_CHECKS = 128;
    private static final int HELD_BYTES_A_FILE_BYTE = 3;
    /** So that no thread is left alone with a large partition, files may be this many times smaller than the target. */
    private static final int MOST_FILES_FOR_ONE = 4;

    private final Output output;
    private final StagingFormat format;
    private final TableDefinition.Compression compression;
    private final int[] bounded;
    private final long targetSize;
    private final long heldBytesAFile;
    private final int rowsBetweenSizeChecks;
    private final Location folder;
    private final Location accessModel;
    private final String uniquePart = UUID.randomUUID().toString();
    private final Queue<StagingFormat.Writers> idle = new ConcurrentLinkedQueue<>();
    private final AtomicInteger count = new AtomicInteger();

    /** Files and folders get the group and permissions of {@code accessModel}. */
    public DataFiles(TableDefinition table, Output output, Location folder, Location accessModel) {
        this.output = output;
        this.format = TableFormat.of(output.schema().format()).staging();
        this.compression = table.compression();
        boolean ofTable =
                output.role() == TableRole.MAIN && output.schema().format().equals(table.format());
        this.bounded = output.schema().indexesOf(ofTable ? table.boundedColumns() : Collections.emptyList());
        this.targetSize = table.targetFileSize();
        this.heldBytesAFile = heldBytesAFile(table);
        this.rowsBetweenSizeChecks =
                (int) Math.max(FEWEST_ROWS_BETWEEN_SIZE_CHECKS, Math.min(1 << 20, targetSize >> 15));
        this.folder = folder;
        this.accessModel = accessModel;
    }

    /** The held bytes that fill a file even at a good compression. */
    public static long heldBytesAFile(TableDefinition table) {
        return table.targetFileSize() * HELD_BYTES_A_FILE_BYTE;
    }

    /** Writes what the output takes from each group, into the partition of the group's name. */
    List<DataFile> write(List<RowStore.Group> groups, int mostThreads, Progress progress) throws IOException {
        int threads = Machine.threadsFor(
                format.writerBytesAColumn() * output.schema().fields().size(), mostThreads);
        long threadsShare = groups.stream().mapToLong(RowStore.Group::bytes).sum() / threads;
        double bytesAWriter = Math.min(heldBytesAFile, Math.max(threadsShare, heldBytesAFile / MOST_FILES_FOR_ONE));
        List<RowStore.Group> largestFirst = new ArrayList<>(groups);
        largestFirst.sort(Comparator.comparingLong(RowStore.Group::bytes).reversed());
        List<Map.Entry<Series, RowStore.Cursor>> shares = new ArrayList<>();
        for (RowStore.Group group : largestFirst) {
            RowStore.Cursor rows = group.cursor();
            for (long i = Math.max(1, Math.min(threads, Math.round(group.bytes() / bytesAWriter))); i > 0; i--) {
                shares.add(new AbstractMap.SimpleEntry<>(into(group.name()), rows));
            }
        }
        try (EarlySync sync = new EarlySync()) {
            MemoryBudget.PROCESS.forEach(shares, threads, share -> {
                try (Series series = share.getKey()) {
                    share.getValue().forEachBatch(held -> {
                        series.write(output.complete(held));
                        progress.advance(held.size(), 0);
                    });
                }
                sync.start(folder, share.getKey().files());
            });
        }
        return shares.stream()
                .flatMap(share -> share.getKey().files().stream())
                .sorted(Comparator.comparing(DataFile::path))
                .collect(toList());
    }

    private List<Bounds> boundsOf(BatchWriter closed) {
        return Arrays.stream(bounded)
                .mapToObj(column -> ColumnBounds.of(
                        output.schema().fields().get(column),
                        requireNonNull(closed.ranges().get(column))))
                .collect(toList());
    }

    public Series into(String partition) {
        return new Series(partition);
    }

    /** One thread's files in one partition. */
    public final class Series implements Closeable {
        private final List<DataFile> files = new ArrayList<>();
        private final String partition;
        private @Nullable BatchWriter writer;
        private @Nullable StagingFormat.Writers writers;
        private String name = "";
        private long written;

        private final @Nullable PartitionValues constants;

        private Series(String partition) {
            this.partition = partition;
            this.constants = format.storesPartitionColumns() ? new PartitionValues(partition, output.schema()) : null;
        }

        /** {@code batch} has the columns of the files. */
        public void write(Batch batch) throws IOException {
            if (constants != null) {
                constants.fill(batch);
            }
            for (int from = 0; from < batch.size(); from += rowsBetweenSizeChecks) {
                int to = Math.min(batch.size(), from + rowsBetweenSizeChecks);
                BatchWriter file;
                try {
                    file = writer == null ? open() : writer;
                    file.write(batch, from, to);
                } catch (IOException e) {
                    throw failure(e);
                }
                written += to - from;
                if (file.size() >= targetSize) {
                    close();
                }
            }
        }

        private IOException failure(IOException cause) {
            return new IOException("cannot write " + folder.child(partition) + ": " + Texts.describe(cause));
        }

        private BatchWriter open() throws IOException {
            name = "part-" + StringUtils.leftPad(String.valueOf(count.getAndIncrement()), 5, '0') + "-" + uniquePart
                    + format.extension();
            OutputStream out = folder.child(partition)
                    .makeFoldersLike(accessModel)
                    .child(name)
                    .create();
            writers = Optional.ofNullable(idle.poll()).orElseGet(() -> format.writers(output.schema(), compression));
            writer = writers.open(new BufferedOutputStream(out, STREAM_BUFFER));
            return writer;
        }

        /** Those that it has ended. */
        public List<DataFile> files() {
            return files;
        }

        /** Ends the open file, if there is one. */
        @Override
        public void close() throws IOException {
            BatchWriter file = writer;
            if (file == null) {
                return;
            }
            writer = null;
            try {
                file.close();
                idle.add(requireNonNull(writers));
                Location done = folder.child(partition).child(name);
                done.takeAccessOf(accessModel);
                long size = done.info()
                        .orElseThrow(() -> new FileNotFoundException(done + " has vanished"))
                        .size();
                files.add(ImmutableDataFile.builder()
                        .role(output.role())
                        .partition(partition)
                        .name(name)
                        .size(size)
                        .rows(written)
                        .bounds(bounded.length == 0 ? null : boundsOf(file))
                        .build());
                written = 0;
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }
}
