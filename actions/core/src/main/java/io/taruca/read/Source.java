package io.taruca.read;

import io.taruca.common.Log;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.annotation.Nullable;
import org.apache.hadoop.conf.Configuration;

/** One open input file. One thread at a time takes its chunks, and any number read them. */
public interface Source extends Closeable {
    int CHUNK_BYTES = 256 * 1024;

    /** Some whole records. */
    interface Chunk {
        /** Gives each of them to {@code records}, in the file's order. Call it once, on any thread. */
        void read(Records records) throws IOException;
    }

    /** Takes a chunk's lines, each as one of three things. {@code line} is where a record begins in its file, from 1. */
    interface Records {
        /** {@code fields} follows the table's columns, with null for no value. The array is reused. */
        void record(String[] fields, long line) throws IOException;

        /** A record that cannot be divided into the table's fields. */
        void malformed(long line, String text, BadValue why) throws IOException;

        /** Lines that are neither a record nor the header. */
        default void leftOut(long lines) {}
    }

    static Source open(InputFile file, Split split, TableDefinition table, Supplier<Configuration> hadoop, Log log)
            throws IOException {
        switch (table.input().kind()) {
            case PARQUET:
                return new TypedSource(file, table, log, () -> new ParquetRecords(file, hadoop.get()));
            case ORC:
                return new TypedSource(file, table, log, () -> new OrcRecords(file, hadoop.get()));
            case AVRO:
                return new TypedSource(file, table, log, () -> new AvroRecords(file));
            default:
                TextSource text = new TextSource(file, table, log, CHUNK_BYTES);
                return split.whole() ? text : text.confinedTo(split);
        }
    }

    /** The next chunk, or null at the end. A damaged or cut-off file is refused with an exception. */
    @Nullable
    Chunk next() throws IOException;

    /** How this file spells its numbers and dates. */
    Conventions conventions();

    /** How far into the file the chunks have come. */
    long bytesRead();

    /** Known at the end. */
    String sha256() throws IOException;

    /** The row count that the control records declare. Known at the end. */
    Optional<Long> declaredRows();
}
