package io.taruca.spark;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.taruca.common.Bytes;
import io.taruca.spill.RowStore;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;

/** Whole rows of one group, as a row store keeps them. */
final class Block implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The name of the store's layout. */
    final String store;

    final String group;
    final byte[] rows;

    private Block(String store, String group, byte[] rows) {
        this.store = store;
        this.group = group;
        this.rows = rows;
    }

    /** Reads each block only when it is asked for. */
    static Iterator<Block> of(List<RowStore> stores) {
        return Iterators.concat(stores.stream()
                .flatMap(store -> store.groups().stream()
                        .<Iterator<Block>>map(
                                group -> new OfGroup(store.layout().name(), group)))
                .iterator());
    }

    private static final class OfGroup extends AbstractIterator<Block> {
        private final String store;
        private final String group;
        private final RowStore.Cursor cursor;

        OfGroup(String store, RowStore.Group group) {
            this.store = store;
            this.group = group.name();
            this.cursor = group.cursor();
        }

        @Override
        protected Block computeNext() {
            try {
                Bytes rows = new Bytes(0);
                // Its array grows once, to the size of the block.
                return cursor.next(rows) ? new Block(store, group, rows.array()) : endOfData();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
