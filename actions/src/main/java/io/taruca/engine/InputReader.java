package io.taruca.engine;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.fs.Disks;
import io.taruca.input.InputFile;
import io.taruca.input.Source;
import io.taruca.table.Table;
import io.taruca.value.BadValue;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javax.annotation.Nullable;

/** Reads every input file once, on all cores. A free thread takes a chunk of an open file, or opens the next file. */
final class InputReader {
    private static final long PROGRESS_NANOS = 250_000_000;

    /** One thread's handling of records. */
    interface Worker {
        Source.Records recordsOf(int file, Source source);

        void finish() throws IOException;
    }

    private static final class OpenFile {
        final int index;
        final Source source;

        OpenFile(int index, Source source) {
            this.index = index;
            this.source = source;
        }
    }

    private final Table table;
    private final List<InputFile> files;
    private final Disks disks;
    private final Log log;
    private final Deque<OpenFile> idle = new ArrayDeque<>();
    private final AtomicLongArray rows;
    private final String[] hashes;
    private final Map<Integer, Long> declaredRows = new ConcurrentHashMap<>();
    private final AtomicLong rowsRead = new AtomicLong();
    private final AtomicLong bytesRead = new AtomicLong();
    private final long totalBytes;
    private final long start = System.nanoTime();
    private final AtomicLong lastProgress = new AtomicLong(start);
    private int nextFile;
    private int inUse;
    private volatile boolean stopped;

    InputReader(Table table, List<InputFile> files, Disks disks, Log log) {
        this.table = table;
        this.files = files;
        this.disks = disks;
        Set<String> said = ConcurrentHashMap.newKeySet();
        // A thousand files with one spare column need one warning.
        this.log = new Log() {
            @Override
            public void info(String message) {
                if (said.size() < 20 && said.add(message)) {
                    log.info(message);
                }
            }

            @Override
            public void progress(String message) {
                log.progress(message);
            }
        };
        rows = new AtomicLongArray(files.size());
        hashes = new String[files.size()];
        totalBytes = files.stream().mapToLong(InputFile::size).sum();
    }

    void read(Supplier<Worker> workers, BooleanSupplier enough) throws IOException {
        int threads = (int) Math.min(Parallel.CORES, files.size() + totalBytes / 16_384);
        try {
            Parallel.forEach(Collections.nCopies(threads, workers), threads, supplier -> work(supplier.get(), enough));
        } finally {
            for (OpenFile file : idle) {
                file.source.close();
            }
        }
    }

    private void work(Worker worker, BooleanSupplier enough) throws IOException {
        boolean failed = true;
        try {
            while (!enough.getAsBoolean() && workIsLeft()) {
                takeTurn(worker);
            }
            worker.finish();
            failed = false;
        } finally {
            if (failed) {
                stop();
            }
        }
    }

    private synchronized void stop() {
        stopped = true;
        notifyAll();
    }

    private synchronized boolean workIsLeft() {
        return !stopped && (!idle.isEmpty() || nextFile < files.size() || inUse > 0);
    }

    /** Waits while every unfinished file is in another thread's hands. */
    private void takeTurn(Worker worker) throws IOException {
        OpenFile file;
        int toOpen = -1;
        synchronized (this) {
            while (!stopped && idle.isEmpty() && nextFile == files.size() && inUse > 0) {
                try {
                    wait();
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("interrupted while reading");
                }
            }
            file = idle.poll();
            if (file == null) {
                if (stopped || nextFile == files.size()) {
                    return;
                }
                toOpen = nextFile++;
            }
            inUse++;
        }
        if (file == null) {
            file = new OpenFile(toOpen, Source.open(files.get(toOpen), table, disks::hadoop, log));
        }
        Source.Chunk chunk = nextChunk(file);
        if (chunk != null) {
            Counting records = new Counting(worker.recordsOf(file.index, file.source));
            chunk.read(records);
            rows.addAndGet(file.index, records.count);
            rowsRead.addAndGet(records.count);
            showProgress();
        }
    }

    /** Gives the file back to the other threads, or closes it at its end. */
    private @Nullable Source.Chunk nextChunk(OpenFile file) throws IOException {
        Source.Chunk chunk = null;
        try {
            long before = file.source.bytesRead();
            chunk = file.source.next();
            bytesRead.addAndGet(file.source.bytesRead() - before);
            if (chunk == null) {
                hashes[file.index] = file.source.sha256();
                file.source.declaredRows().ifPresent(count -> declaredRows.put(file.index, count));
            }
            return chunk;
        } finally {
            synchronized (this) {
                if (chunk != null) {
                    idle.addFirst(file);
                }
                inUse--;
                notifyAll();
            }
            if (chunk == null) {
                file.source.close();
            }
        }
    }

    private void showProgress() {
        long now = System.nanoTime();
        long last = lastProgress.get();
        if (now - last > PROGRESS_NANOS && lastProgress.compareAndSet(last, now)) {
            double seconds = (now - start) / 1e9;
            double perSecond = Math.max(1, bytesRead.get()) / seconds;
            log.progress(String.format(
                    Locale.ROOT,
                    "Read %,d rows, %.0f MB/s, about %.0f s of reading left",
                    rowsRead.get(),
                    perSecond / 1e6,
                    Math.max(0, totalBytes - bytesRead.get()) / perSecond));
        }
    }

    long rowsRead() {
        return rowsRead.get();
    }

    String sha256(int file) {
        return hashes[file];
    }

    /** Refuses an input without rows, and a file with another number of rows than it declares. */
    void checkCounts() {
        for (int i = 0; i < files.size(); i++) {
            Long declared = declaredRows.get(i);
            if (declared != null && declared != rows.get(i)) {
                throw new TarucaException(
                        ErrorCode.ROW_COUNT_MISMATCH,
                        files.get(i).name() + " declares " + Texts.count(declared, "row") + " but has " + rows.get(i)
                                + ".",
                        "It may be cut off. Have it sent again.");
            }
            if (rows.get(i) == 0 && rowsRead() > 0) {
                log.warn(files.get(i).name() + " has no rows.");
            }
        }
        if (rowsRead() == 0) {
            throw new TarucaException(
                    ErrorCode.INPUT_NO_ROWS,
                    files.get(0).name() + (files.size() > 1 ? " and the other files have" : " has") + " no rows"
                            + (table.input().header() ? " beneath the header." : "."),
                    "Have it sent again: an input without rows is never loaded.");
        }
    }

    private static final class Counting implements Source.Records {
        private final Source.Records records;
        long count;

        Counting(Source.Records records) {
            this.records = records;
        }

        @Override
        public void record(String[] fields, long line) throws IOException {
            count++;
            records.record(fields, line);
        }

        @Override
        public void malformed(long line, String text, BadValue why) throws IOException {
            count++;
            records.malformed(line, text, why);
        }
    }
}
