package io.taruca.engine;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Machine;
import io.taruca.common.Texts;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.RowWriter;
import io.taruca.fileformat.StagingFormat;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.journal.ImmutableDataFile;
import io.taruca.spill.MemoryBudget;
import io.taruca.spill.RowStore;
import io.taruca.table.TableFormat;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Writes a store's groups as data files of about the target size, each in the folder of its group's name. */
public final class DataFiles {
    private static final int STREAM_BUFFER = 64 << 10;
    private static final int ROWS_BETWEEN_SIZE_CHECKS = 128;
    private static final int HELD_BYTES_A_FILE_BYTE = 3;

    private final TableRole role;
    private final TableSchema schema;
    private final StagingFormat format;
    private final TableDefinition.Compression compression;
    private final long targetSize;
    private final long heldBytesAFile;
    private final Location folder;
    private final Location accessModel;
    private final String batch = UUID.randomUUID().toString();
    private final AtomicInteger count = new AtomicInteger();

    /** Files and folders get the group and permissions of {@code accessModel}. */
    public DataFiles(TableDefinition table, TableRole role, TableSchema schema, Location folder, Location accessModel) {
        this.role = role;
        this.schema = schema;
        this.format = TableFormat.of(schema.format()).staging();
        this.compression = table.compression();
        this.targetSize = table.targetFileSize();
        this.heldBytesAFile = heldBytesAFile(table);
        this.folder = folder;
        this.accessModel = accessModel;
    }

    /** A partition is shared between writers when each would fill a file even at a good compression. */
    public static long heldBytesAFile(TableDefinition table) {
        return table.targetFileSize() * HELD_BYTES_A_FILE_BYTE;
    }

    /** Writes every row, on this thread. */
    public List<DataFile> write(List<RowStore.Group> groups) throws IOException {
        return write(groups, row -> true, 1, Progress.unseen());
    }

    /** Writes the rows that {@code keep} accepts, which it may also complete. */
    List<DataFile> write(List<RowStore.Group> groups, Predicate<Row> keep, int mostThreads, Progress progress)
            throws IOException {
        long writersThatFit = Machine.HEAP
                / 2
                / Math.max(1, format.writerBytesAColumn() * schema.fields().size());
        int threads = (int) Math.max(1, Math.min(mostThreads, writersThatFit));
        List<RowStore.Group> largestFirst = new ArrayList<>(groups);
        largestFirst.sort(Comparator.comparingLong(RowStore.Group::bytes).reversed());
        List<Share> shares = new ArrayList<>();
        for (RowStore.Group group : largestFirst) {
            RowStore.Cursor rows = group.cursor();
            long sharers = Math.max(1, Math.min(threads, group.bytes() / heldBytesAFile));
            for (int i = 0; i < sharers; i++) {
                shares.add(new Share(group.name(), rows, keep, progress));
            }
        }
        MemoryBudget.PROCESS.forEach(shares, threads, Share::write);
        return shares.stream()
                .flatMap(share -> share.files.stream())
                .sorted(Comparator.comparing(DataFile::path))
                .collect(toList());
    }

    /** One thread's part of one partition. */
    private final class Share implements RowStore.RowSink, Closeable {
        final List<DataFile> files = new ArrayList<>();
        private final String partition;
        private final RowStore.Cursor rows;
        private final Predicate<Row> keep;
        private final Progress progress;
        private @Nullable RowWriter writer;
        private String name = "";
        private long written;

        Share(String partition, RowStore.Cursor rows, Predicate<Row> keep, Progress progress) {
            this.progress = progress;
            this.partition = partition;
            this.rows = rows;
            this.keep = keep;
        }

        void write() throws IOException {
            try (Share self = this) {
                rows.forEach(self);
            } catch (IOException e) {
                throw new IOException("cannot write " + folder.child(partition) + ": " + Texts.describe(e));
            }
        }

        @Override
        public void accept(Row row) throws IOException {
            if (!keep.test(row)) {
                return;
            }
            RowWriter file = writer == null ? open() : writer;
            file.write(row);
            if (++written % ROWS_BETWEEN_SIZE_CHECKS == 0) {
                progress.advance(ROWS_BETWEEN_SIZE_CHECKS, 0);
                if (file.size() >= targetSize) {
                    close();
                }
            }
        }

        private RowWriter open() throws IOException {
            name = String.format(Locale.ROOT, "part-%05d-%s%s", count.getAndIncrement(), batch, format.extension());
            OutputStream out = folder.child(partition)
                    .makeFoldersLike(accessModel)
                    .child(name)
                    .create();
            writer = format.writer(new BufferedOutputStream(out, STREAM_BUFFER), schema, compression);
            return writer;
        }

        /** Ends the open file, if there is one. */
        @Override
        public void close() throws IOException {
            RowWriter file = writer;
            if (file != null) {
                writer = null;
                file.close();
                progress.advance(written % ROWS_BETWEEN_SIZE_CHECKS, 0);
                Location done = folder.child(partition).child(name);
                done.takeAccessOf(accessModel);
                long size = done.info()
                        .orElseThrow(() -> new FileNotFoundException(done + " has vanished"))
                        .size();
                files.add(ImmutableDataFile.builder()
                        .role(role)
                        .partition(partition)
                        .name(name)
                        .size(size)
                        .rows(written)
                        .build());
                written = 0;
            }
        }
    }
}
