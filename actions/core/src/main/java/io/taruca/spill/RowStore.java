package io.taruca.spill;

import io.taruca.common.Bytes;
import io.taruca.common.Machine;
import io.taruca.data.Audit;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.annotation.Nullable;

/**
 * Rows in named groups, in memory up to a budget and in a temporary file beyond it. Holding rows back means that only
 * one file a thread is open at a time, however many partitions there are.
 */
public final class RowStore implements Closeable {
    /** The sharers to state for a store that seldom holds much. */
    public static final int SMALL_SHARE = 4 * Machine.THREADS;

    private static final long MOST_IN_MEMORY = 128L << 20;
    private static final long MOST_IN_AN_APPENDER = 16L << 20;
    private static final int BLOCK_BYTES = 120 << 10;

    private final RowCodec codec;
    private final int rowWidth;
    private final MemoryBudget shared;
    private final long budget;
    private final long appenderBudget;
    private final ConcurrentMap<String, Group> groups = new ConcurrentHashMap<>();
    private final AtomicLong inMemory = new AtomicLong();
    private final SpillFile spill = new SpillFile();

    /** Keeps {@code columns} of rows that have {@code schema}. {@code sharers} stores divide the memory for rows. */
    public RowStore(TableSchema schema, int[] columns, int sharers) {
        this(schema, columns, sharers, MemoryBudget.PROCESS);
    }

    RowStore(TableSchema schema, int[] columns, int sharers, MemoryBudget shared) {
        this.shared = shared;
        this.codec = new RowCodec(schema, columns);
        this.rowWidth = schema.fields().size();
        long share = Machine.HEAP / 12 / sharers;
        this.budget = Math.min(MOST_IN_MEMORY, share);
        this.appenderBudget = Math.min(MOST_IN_AN_APPENDER, share / Machine.THREADS);
    }

    public interface RowSink {
        void accept(Row row) throws IOException;
    }

    public final class Group {
        private final String name;
        private final AtomicLong newestOnDisk = new AtomicLong(SpillFile.NO_BLOCK);
        private final List<byte[]> held = new ArrayList<>();
        private final AtomicLong bytes = new AtomicLong();
        private final AtomicLong firstOrigin = new AtomicLong(Long.MAX_VALUE);

        private final BitSet files = new BitSet();

        private Group(String name) {
            this.name = name;
        }

        public String name() {
            return name;
        }

        public long bytes() {
            return bytes.get();
        }

        public long firstOrigin() {
            return firstOrigin.get();
        }

        /** The input files whose rows were appended to it. */
        public synchronized BitSet files() {
            return (BitSet) files.clone();
        }

        private synchronized void noteFile(int file) {
            files.set(file);
        }

        /** Takes a block from the {@link Cursor} of a store with the same columns. */
        public void add(byte[] block) throws IOException {
            add(Bytes.of(block));
        }

        private void add(Bytes rows) throws IOException {
            bytes.addAndGet(rows.size());
            // Over the memory budget: spill full blocks at once.
            if (!spill.isEmpty() && rows.size() >= BLOCK_BYTES) {
                spill.append(newestOnDisk, rows);
                return;
            }
            synchronized (this) {
                held.add(Arrays.copyOf(rows.array(), rows.size()));
            }
            boolean fitsProcess = shared.hold(rows.size());
            if (inMemory.addAndGet(rows.size()) > budget || !fitsProcess) {
                for (Group group : groups.values()) {
                    group.spillHeld();
                }
            }
        }

        private synchronized void spillHeld() throws IOException {
            Bytes joined = new Bytes(0);
            for (int i = 0; i < held.size(); i++) {
                byte[] block = held.get(i);
                joined.room(block.length).put(block);
                inMemory.addAndGet(-block.length);
                shared.release(block.length);
                if (joined.size() >= BLOCK_BYTES || i == held.size() - 1) {
                    spill.append(newestOnDisk, joined);
                    joined.clear();
                }
            }
            held.clear();
        }

        /** Nothing may be added any more. */
        public synchronized Cursor cursor() {
            return new Cursor(newestOnDisk.get(), held.iterator());
        }

        public void forEach(RowSink sink) throws IOException {
            cursor().forEach(sink);
        }
    }

    /** A way through a group's blocks of whole rows, which several threads can share. */
    public final class Cursor {
        private final long newestOnDisk;
        private final Iterator<byte[]> held;
        private @Nullable Deque<Long> onDisk;

        private Cursor(long newestOnDisk, Iterator<byte[]> held) {
            this.newestOnDisk = newestOnDisk;
            this.held = held;
        }

        /** Null at the end. */
        public @Nullable byte[] next() throws IOException {
            Long position;
            synchronized (this) {
                onDisk = onDisk == null ? spill.positions(newestOnDisk) : onDisk;
                position = onDisk.poll();
                if (position == null) {
                    onDisk = new ArrayDeque<>(0);
                    return held.hasNext() ? held.next() : null;
                }
            }
            return spill.block(position);
        }

        public void forEach(RowSink sink) throws IOException {
            for (byte[] block = next(); block != null; block = next()) {
                forEachIn(block, sink);
            }
        }
    }

    /** Decodes a block of any store with the same columns. */
    public void forEachIn(byte[] block, RowSink sink) throws IOException {
        // Spare columns let the sink add some.
        Row row = new Row(rowWidth + Audit.FIELDS.size());
        for (ByteBuffer in = Bytes.reader(block); in.hasRemaining(); ) {
            row.setOrigin(in.getLong());
            codec.decode(in, row);
            sink.accept(row);
        }
    }

    /** One thread's way in. Its rows count once it is flushed. */
    public final class Appender {
        private final Map<String, Lane> lanes = new HashMap<>();
        private long buffered;

        /** The rows on their way to one group. */
        public final class Lane {
            private final Group group;
            private Bytes rows = new Bytes(0);
            private long firstOrigin = Long.MAX_VALUE;

            private int file = -1;

            private Lane(Group group) {
                this.group = group;
            }

            public void add(Row row) throws IOException {
                int capacity = rows.array().length;
                rows.room(Long.BYTES).putLong(row.origin());
                codec.encode(row, rows);
                firstOrigin = Math.min(firstOrigin, row.origin());
                if (Origins.file(row.origin()) != file) {
                    file = Origins.file(row.origin());
                    group.noteFile(file);
                }
                buffered += rows.array().length - capacity;
                if (rows.size() >= BLOCK_BYTES) {
                    handOver();
                }
                if (buffered > appenderBudget) {
                    flush();
                }
            }

            private void handOver() throws IOException {
                if (rows.size() > 0) {
                    group.firstOrigin.accumulateAndGet(firstOrigin, Math::min);
                    group.add(rows);
                    rows.clear();
                }
            }
        }

        public Lane lane(String name) {
            return lanes.computeIfAbsent(name, unused -> new Lane(group(name)));
        }

        public void flush() throws IOException {
            for (Lane lane : lanes.values()) {
                if (lane.rows.array().length > 0) {
                    lane.handOver();
                    lane.rows = new Bytes(0);
                }
            }
            buffered = 0;
        }
    }

    public Appender appender() {
        return new Appender();
    }

    public Group group(String name) {
        return groups.computeIfAbsent(name, Group::new);
    }

    /** By name. */
    public List<Group> groups() {
        return new ArrayList<>(new TreeMap<>(groups).values());
    }

    public int groupCount() {
        return groups.size();
    }

    @Override
    public void close() throws IOException {
        shared.release(inMemory.getAndSet(0));
        spill.close();
    }
}
