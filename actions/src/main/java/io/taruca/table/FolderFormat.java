package io.taruca.table;

import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableField;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.Limits;
import io.taruca.io.Location;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the plain file formats share: Hive's folders are the table. */
abstract class FolderFormat implements TableFormat {
    private final Format format;

    FolderFormat(Format format) {
        this.format = format;
    }

    @Override
    public String extension() {
        return "." + format;
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new FolderOperations(handle);
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        return ImmutableRegistration.builder()
                .clause("STORED AS " + format.name())
                .signature(format.toString())
                .columns(schema.dataFields().stream()
                        .map(field -> ImmutableField.copyOf(field).withType(declaredType(field.type())))
                        .collect(toList()))
                .partitionColumns(schema.partitionFields())
                .build();
    }

    @Override
    public Optional<TableScan> sparkSource(
            TableHandle handle, TableSchema schema, Location scratch, List<Location> undone) throws IOException {
        return new PartitionFolders(handle.location(), schema.partitionFields())
                .anyDataFile()
                .map(unused -> ImmutableTableScan.of(format.toString(), handle.location(), true));
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        List<ValueCheck> limits = new ArrayList<>();
        if (field.type().equals(ColumnType.TIMESTAMP)) {
            limits.add(Limits.oldTimestamps());
            timestampLimit(schema.zone()).ifPresent(limits::add);
        } else if (field.type().temporal() && !schema.partitionedBy().contains(field.name())) {
            dateLimit().ifPresent(limits::add);
        }
        return limits;
    }

    Optional<ValueCheck> timestampLimit(ZoneId zone) {
        return Optional.empty();
    }

    /** A partition's date is a folder's name, to which it does not apply. */
    Optional<ValueCheck> dateLimit() {
        return Optional.empty();
    }
}
