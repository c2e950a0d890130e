package io.taruca.iceberg;

import java.io.IOException;
import java.util.Map;
import javax.annotation.Nullable;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.exceptions.CommitFailedException;

/** A table's entry in its catalog: where its current metadata is found, and swapped. */
interface Entry {
    /** Null if there is no such table. */
    @Nullable
    TableMetadata read() throws IOException;

    /** Fails with {@link CommitFailedException} if another writer has made it meanwhile. */
    void create(Schema schema, PartitionSpec spec, Map<String, String> properties) throws IOException;

    /** Fails with {@link CommitFailedException} unless {@code base}, from the latest {@link #read}, is still current. */
    void swap(TableMetadata base, TableMetadata next) throws IOException;
}
