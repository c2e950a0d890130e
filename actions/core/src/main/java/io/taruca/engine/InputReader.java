package io.taruca.engine;

import io.taruca.common.Log;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.parse.BadValue;
import io.taruca.parse.RawBatch;
import io.taruca.read.InputFile;
import io.taruca.read.Source;
import io.taruca.read.Sources;
import io.taruca.read.Split;
import io.taruca.spill.MemoryBudget;
import io.taruca.spill.Origins;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import javax.annotation.Nullable;

/** Reads splits of the input once. A free thread takes a chunk of an open split, or opens the next one. */
final class InputReader {
    private static final int LEAST_BYTES_A_THREAD = 16_384;

    /** One thread's handling of records. */
    interface Worker {
        /** {@code fileNumber} is the file's place among the inputs. */
        void take(RawBatch records, int fileNumber, InputFile file, Source source) throws IOException;

        void malformed(long origin, String text, BadValue why) throws IOException;

        void finish() throws IOException;
    }

    private final class OpenFile {
        final Split split;
        final InputFile input;
        final Source source;
        final AtomicLong bytesShown = new AtomicLong();

        OpenFile(Split split) throws IOException {
            this.split = split;
            this.input = split.input(fileSystems);
            this.source = sources.open(input, split);
        }
    }

    private final Sources sources;
    private final List<Split> files;
    private final FileSystems fileSystems;

    private final Progress progress;
    private final ReadCounts readCounts = new ReadCounts();
    private final Deque<OpenFile> idle = new ArrayDeque<>();
    private final BooleanSupplier enough;
    private int nextFile;
    private int inUse;
    private volatile boolean stopped;

    InputReader(
            TableDefinition table,
            List<Split> files,
            FileSystems fileSystems,
            Log inputLog,
            Progress progress,
            BooleanSupplier enough) {
        this.enough = enough;
        this.sources = new Sources(table, fileSystems, inputLog);
        this.files = files;
        this.fileSystems = fileSystems;

        this.progress = progress;
    }

    ReadCounts read(int mostThreads, Function<ReadCounts, Worker> workers) throws IOException {
        int threads = (int) Math.min(mostThreads, files.size() + Split.bytesIn(files) / LEAST_BYTES_A_THREAD);
        try {
            MemoryBudget.PROCESS.forEach(
                    Collections.nCopies(threads, workers), threads, maker -> work(maker.apply(readCounts)));
        } finally {
            for (OpenFile file : idle) {
                file.source.close();
            }
        }
        return readCounts;
    }

    private void work(Worker worker) throws IOException {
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
            file = new OpenFile(files.get(toOpen));
        }
        Source.Chunk chunk = nextChunk(file);
        if (chunk != null) {
            chunk.read(new Counting(file, worker));
        }
    }

    /** Gives the file back to the other threads, or closes it at its end. */
    private @Nullable Source.Chunk nextChunk(OpenFile file) throws IOException {
        Source.Chunk chunk = null;
        try {

            chunk = file.source.next();

            if (chunk == null && file.split.whole()) {
                readCounts.finish(file.split.file(), file.input, file.source);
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

    /** Hands a chunk's records to a worker, and counts them. */
    private final class Counting implements Source.Records {
        private final OpenFile file;
        private final Worker worker;

        Counting(OpenFile file, Worker worker) {
            this.file = file;
            this.worker = worker;
        }

        @Override
        public void take(RawBatch batch) throws IOException {
            worker.take(batch, file.split.file(), file.input, file.source);
            count(batch.size());
        }

        @Override
        public void malformed(long line, String text, BadValue why) throws IOException {
            worker.malformed(Origins.of(file.split.file(), line), text, why);
            count(1);
        }

        private void count(int records) {
            readCounts.count(file.split.file(), records);
            long bytes = file.source.bytesRead();
            progress.advance(records, bytes - file.bytesShown.getAndSet(bytes));
        }

        @Override
        public boolean enough() {
            return stopped || enough.getAsBoolean();
        }

        @Override
        public void leftOut(long lines) {
            readCounts.leaveOut(lines);
        }
    }
}
