package io.taruca.spark;

import io.taruca.data.Row;
import io.taruca.io.Location;
import io.taruca.spill.RowStore;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;

/** A row store as a file. That is how rows reach the driver, which could not hold them all as a task's result. */
final class StoreFile {
    private StoreFile() {}

    /** Returns the file's name, or nothing if there are no rows. */
    static List<String> save(RowStore store, TaskSetup setup) throws IOException {
        if (store.groups().isEmpty()) {
            return Collections.emptyList();
        }
        Location file = setup.newResult();
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file.create()))) {
            for (Iterator<Block> blocks = Block.of(Collections.singletonList(store)); blocks.hasNext(); ) {
                Block block = blocks.next();
                out.writeInt(block.rows.length);
                out.write(block.rows);
                out.writeUTF(block.group);
            }
            out.writeInt(0);
        }
        return Collections.singletonList(file.name());
    }

    private static void load(Location file, RowStore store) throws IOException {
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(file.open()))) {
            for (int length = in.readInt(); length > 0; length = in.readInt()) {
                byte[] rows = new byte[length];
                in.readFully(rows);
                store.group(in.readUTF()).add(rows);
            }
        }
    }

    /** {@code empty} has the columns of the store that was saved, and is closed afterwards. */
    static void forEachRow(Location file, RowStore empty, Row.Sink sink) throws IOException {
        try (RowStore store = empty) {
            load(file, store);
            for (RowStore.Group group : store.groups()) {
                group.forEachRow(sink);
            }
        }
    }
}
