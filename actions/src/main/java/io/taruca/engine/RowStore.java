package io.taruca.engine;

import static java.util.Objects.requireNonNull;

import io.taruca.common.Bytes;
import io.taruca.common.Texts;
import io.taruca.table.Audit;
import io.taruca.table.Row;
import io.taruca.table.Shape;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.annotation.Nullable;

/**
 * Rows in named groups, in memory up to a budget and in a temporary file beyond it. Holding rows back means that only
 * one file a core is open at a time, however many partitions there are.
 */
public final class RowStore implements Closeable {
    private static final long MEMORY_BUDGET =
            Math.min(128L << 20, Runtime.getRuntime().maxMemory() / 16);
    private static final long APPENDER_BUDGET =
            Math.min(16L << 20, MEMORY_BUDGET / Runtime.getRuntime().availableProcessors());
    private static final int BLOCK_BYTES = 120 << 10;

    private final RowCodec codec;
    private final int rowWidth;
    private final ConcurrentMap<String, Group> groups = new ConcurrentHashMap<>();
    private final AtomicLong inMemory = new AtomicLong();
    private final AtomicLong spilled = new AtomicLong();
    private @Nullable FileChannel spill;

    /** Keeps {@code columns} of rows that have {@code shape}. */
    public RowStore(Shape shape, int[] columns) {
        this.codec = new RowCodec(shape, columns);
        this.rowWidth = shape.fields().size();
    }

    public interface RowSink {
        void accept(Row row) throws IOException;
    }

    /** Whole rows, in memory or at a place in the file. */
    private static final class Block {
        final @Nullable byte[] bytes;
        final long position;
        final int length;

        Block(@Nullable byte[] bytes, long position, int length) {
            this.bytes = bytes;
            this.position = position;
            this.length = length;
        }
    }

    public final class Group {
        private final String name;
        private final List<Block> onDisk = new ArrayList<>();
        private final List<Block> held = new ArrayList<>();
        private long bytes;
        private long firstOrigin = Long.MAX_VALUE;

        private Group(String name) {
            this.name = name;
        }

        public String name() {
            return name;
        }

        synchronized long bytes() {
            return bytes;
        }

        synchronized long firstOrigin() {
            return firstOrigin;
        }

        private void add(Bytes rows, long origin) throws IOException {
            // Once the budget is spent, a full block gains nothing by waiting in memory.
            Block block = spilled.get() > 0 && rows.size() >= BLOCK_BYTES
                    ? writeOut(rows.array(), rows.size())
                    : new Block(Arrays.copyOf(rows.array(), rows.size()), 0, rows.size());
            synchronized (this) {
                (block.bytes == null ? onDisk : held).add(block);
                bytes += block.length;
                firstOrigin = Math.min(firstOrigin, origin);
            }
            if (block.bytes != null && inMemory.addAndGet(block.length) > MEMORY_BUDGET) {
                for (Group group : groups.values()) {
                    group.spillHeld();
                }
            }
        }

        private synchronized void spillHeld() throws IOException {
            Bytes joined = new Bytes(0);
            for (int i = 0; i < held.size(); i++) {
                Block block = held.get(i);
                joined.room(block.length).put(requireNonNull(block.bytes));
                inMemory.addAndGet(-block.length);
                if (joined.size() >= BLOCK_BYTES || i == held.size() - 1) {
                    onDisk.add(writeOut(joined.array(), joined.size()));
                    joined.clear();
                }
            }
            held.clear();
        }

        /** A way through its rows that several threads can share. Nothing may be added any more. */
        synchronized Cursor cursor() {
            List<Block> blocks = new ArrayList<>(onDisk);
            blocks.addAll(held);
            return new Cursor(blocks);
        }

        public void forEach(RowSink sink) throws IOException {
            cursor().forEach(sink);
        }
    }

    final class Cursor {
        private final List<Block> blocks;
        private final AtomicInteger next = new AtomicInteger();

        private Cursor(List<Block> blocks) {
            this.blocks = blocks;
        }

        void forEach(RowSink sink) throws IOException {
            // Spare columns let the sink add some.
            Row row = new Row(rowWidth + Audit.FIELDS.size());
            for (int index = next.getAndIncrement(); index < blocks.size(); index = next.getAndIncrement()) {
                Block block = blocks.get(index);
                ByteBuffer in = Bytes.reader(block.bytes != null ? block.bytes : readBack(block));
                while (in.hasRemaining()) {
                    row.setOrigin(in.getLong());
                    codec.decode(in, row);
                    sink.accept(row);
                }
            }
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

            private Lane(Group group) {
                this.group = group;
            }

            public void add(Row row) throws IOException {
                int capacity = rows.array().length;
                rows.room(Long.BYTES).putLong(row.origin());
                codec.encode(row, rows);
                firstOrigin = Math.min(firstOrigin, row.origin());
                buffered += rows.array().length - capacity;
                if (rows.size() >= BLOCK_BYTES) {
                    handOver();
                }
                if (buffered > APPENDER_BUDGET) {
                    flush();
                }
            }

            private void handOver() throws IOException {
                if (rows.size() > 0) {
                    group.add(rows, firstOrigin);
                    rows.clear();
                }
            }
        }

        public Lane lane(String group) {
            return lanes.computeIfAbsent(group, name -> new Lane(groups.computeIfAbsent(name, Group::new)));
        }

        public void flush() throws IOException {
            for (Lane lane : lanes.values()) {
                lane.handOver();
                lane.rows = new Bytes(0);
            }
            buffered = 0;
        }
    }

    public Appender appender() {
        return new Appender();
    }

    /** By name. */
    public List<Group> groups() {
        return new ArrayList<>(new TreeMap<>(groups).values());
    }

    int groupCount() {
        return groups.size();
    }

    private synchronized FileChannel spill() throws IOException {
        if (spill == null) {
            // Only its owner can read it, and on Unix it has no name once it is open.
            spill = FileChannel.open(
                    Files.createTempFile("taruca-", ".rows"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return spill;
    }

    private Block writeOut(byte[] bytes, int length) throws IOException {
        long position = spilled.getAndAdd(length);
        try {
            for (ByteBuffer out = ByteBuffer.wrap(bytes, 0, length); out.hasRemaining(); ) {
                spill().write(out, position + out.position());
            }
        } catch (IOException e) {
            throw new IOException("cannot hold rows in " + System.getProperty("java.io.tmpdir") + " (java.io.tmpdir): "
                    + Texts.describe(e));
        }
        return new Block(null, position, length);
    }

    private byte[] readBack(Block block) throws IOException {
        ByteBuffer in = ByteBuffer.allocate(block.length);
        while (in.hasRemaining()) {
            if (spill().read(in, block.position + in.position()) < 0) {
                throw new EOFException("the temporary file of rows is cut off");
            }
        }
        return in.array();
    }

    @Override
    public synchronized void close() throws IOException {
        if (spill != null) {
            spill.close();
        }
    }
}
