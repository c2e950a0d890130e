package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.data.ColumnType;
import io.taruca.parse.RawValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.Nullable;

/**
 * Reads one data file as columns, whoever wrote it. A damaged file gives any exception, and a sound one that cannot be
 * read exactly gives {@link Unsupported}. One thread at a time takes its sections.
 */
public interface BatchReader extends Closeable {
    /** A row group, a stripe or some blocks. It can be read beside others, by one thread at a time, even after the file is closed. */
    interface Section extends Closeable {
        long rows();

        /**
         * Fills {@code fields} with the selected ones of up to {@code mostRows} further rows, and returns how many; 0 at
         * the end. Their values stay as they are while it fills other fields.
         */
        int read(RawValues[] fields, int mostRows) throws IOException;

        @Override
        default void close() throws IOException {}
    }

    /** In the order of the schema, with each group before its members. */
    List<FileField> fields();

    /** The path of each of {@link #fields}. */
    default List<String> names() {
        return fields().stream().map(FileField::path).collect(toList());
    }

    /** The number that the writer has given each of {@link #fields}, or 0. Empty if it has given none. */
    default List<Integer> fieldIds() {
        return Collections.emptyList();
    }

    /** Each field that is no group, by its path, with the type that holds it; empty if it cannot be loaded. */
    default Map<String, Optional<ColumnType>> leaves() {
        Map<String, Optional<ColumnType>> leaves = new LinkedHashMap<>();
        for (FileField field : fields()) {
            if (!field.group()) {
                // No source could name one of two.
                leaves.merge(field.path(), field.type(), (one, other) -> Optional.empty());
            }
        }
        return leaves;
    }

    /** Called once, before {@link #next}, with the places among {@link #names} that are wanted, in rising order. */
    void select(int[] fields) throws IOException;

    /** Null at the end. */
    @Nullable
    Section next() throws IOException;

    /** About how much of the file has been read, from 0 to 1, after so many rows. */
    double shareRead(long rows);
}
