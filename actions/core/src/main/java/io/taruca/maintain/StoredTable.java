package io.taruca.maintain;

import io.taruca.common.Machine;
import io.taruca.common.Parallel;
import io.taruca.data.Batch;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.BatchWriter;
import io.taruca.spill.MemoryBudget;
import io.taruca.table.FileScan;
import io.taruca.table.SideTables;
import io.taruca.table.Snapshot;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/** A table and its side tables as they are stored. Its files are listed on one thread, and may be read on any. */
public final class StoredTable {
    private final TableHandle handle;
    private final TableSchema schema;
    private final TableOperations operations;

    public StoredTable(TableHandle handle, TableSchema schema, TableOperations operations) {
        this.handle = handle;
        this.schema = schema;
        this.operations = operations;
    }

    /** Picks rows of a batch. */
    interface RowTest {
        BitSet rowsIn(Batch batch) throws IOException;
    }

    /** The rows of one file that a test picked. */
    static final class Matches {
        final BitSet rows = new BitSet();
        int total;
    }

    public TableSchema schema() {
        return schema;
    }

    TableHandle handle() {
        return handle;
    }

    TableOperations operations() {
        return operations;
    }

    Snapshot snapshot() throws IOException {
        return operations.snapshot(schema);
    }

    List<StoredFile> sideFiles(TableRole role) throws IOException {
        TableSchema side = schema.of(role);
        return SideTables.exists(handle.location(), role, schema.format())
                ? TableFormat.of(side.format())
                        .operations(handle.of(role))
                        .snapshot(side)
                        .files()
                : Collections.emptyList();
    }

    FileScan scan(StoredFile file, TableSchema as, int[] columns) throws IOException {
        return new FileScan(file.location(), file.size(), file.partition(), as, columns, 0, handle.fileSystems());
    }

    /** Reads only {@code columns}. A row's origin is its number in the file. */
    void read(StoredFile file, TableRole role, int[] columns, Batch.Sink sink) throws IOException {
        if (file.size() > 0) {
            try (FileScan scan = scan(file, schema.of(role), columns)) {
                for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                    sink.accept(batch);
                }
            }
        }
    }

    Matches find(StoredFile file, TableRole role, int[] columns, RowTest test) throws IOException {
        Matches found = new Matches();
        read(file, role, columns, batch -> {
            int first = found.total;
            found.total = Math.addExact(first, batch.size());
            test.rowsIn(batch).stream().forEach(row -> found.rows.set(first + row));
        });
        return found;
    }

    /** Every row of a file of the main table. No column is read. */
    Matches findAll(StoredFile file) throws IOException {
        Matches found = find(file, TableRole.MAIN, new int[0], batch -> new BitSet());
        found.rows.set(0, found.total);
        return found;
    }

    /** Works on every thread for which there is memory, and takes the largest jobs first so that all end together. */
    <T> void forEach(Collection<T> jobs, ToLongFunction<T> bytes, Parallel.Work<T> work) throws IOException {
        List<T> largestFirst = new ArrayList<>(jobs);
        largestFirst.sort(Comparator.comparingLong(bytes).reversed());
        long largest = jobs.stream().mapToLong(bytes).max().orElse(0);
        long bytesAJob = 2 * Math.min(largest, BatchWriter.BUFFER_BYTES)
                + TableFormat.of(schema.format()).staging().writerBytesAColumn()
                        * schema.fields().size();
        MemoryBudget.PROCESS.forEach(largestFirst, Machine.threadsFor(bytesAJob, Machine.THREADS), work);
    }
}
