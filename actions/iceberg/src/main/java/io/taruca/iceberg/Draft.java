package io.taruca.iceberg;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table's metadata while it is edited. Iceberg's operations commit to it, and the catalog then gets the sum of them at once. */
final class Draft implements TableOperations {
    private final FileIO io;
    private final String filePrefix;
    private final List<String> files = Collections.synchronizedList(new ArrayList<>());
    private TableMetadata metadata;

    /** The URI of each file that it writes begins with {@code filePrefix}. */
    Draft(TableMetadata base, FileIO io, String filePrefix) {
        this.metadata = base;
        this.io = io;
        this.filePrefix = filePrefix;
    }

    Table table() {
        return new BaseTable(this, "draft", report -> {});
    }

    void edit(UnaryOperator<TableMetadata.Builder> change) {
        metadata = change.apply(TableMetadata.buildFrom(metadata)).build();
    }

    /** For one that the catalog will never take. */
    void deleteFiles() {
        files.forEach(io::deleteFile);
    }

    @Override
    public TableMetadata current() {
        return metadata;
    }

    @Override
    public TableMetadata refresh() {
        return metadata;
    }

    @Override
    public void commit(TableMetadata base, TableMetadata next) {
        metadata = next;
    }

    @Override
    public FileIO io() {
        return io;
    }

    @Override
    public String metadataFileLocation(String name) {
        files.add(filePrefix + name);
        return filePrefix + name;
    }

    @Override
    public LocationProvider locationProvider() {
        return LocationProviders.locationsFor(metadata.location(), metadata.properties());
    }
}
