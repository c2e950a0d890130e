package io.taruca.storage;

import static java.util.stream.Collectors.toList;

import io.taruca.fs.Location;
import io.taruca.journal.Committer;
import io.taruca.table.CatalogKind;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.ImmutableField;
import io.taruca.table.Shape;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the plain file formats share: Hive's folders are the table. */
abstract class FolderStorage implements Storage {
    private final Format format;

    FolderStorage(Format format) {
        this.format = format;
    }

    @Override
    public String extension() {
        return "." + format;
    }

    @Override
    public Committer committer(Site site) {
        return new FolderCommitter(site);
    }

    @Override
    public Registration registration(CatalogKind catalog, Shape shape, Site site) {
        return ImmutableRegistration.builder()
                .clause("STORED AS " + format.name())
                .signature(format.toString())
                .columns(shape.dataFields().stream()
                        .map(field -> ImmutableField.copyOf(field).withType(declaredType(field.type())))
                        .collect(toList()))
                .partitionColumns(shape.partitionFields())
                .build();
    }

    @Override
    public Optional<SparkSource> sparkSource(Site site, Shape shape, Location scratch, List<Location> undone)
            throws IOException {
        return new PartitionFolders(site.location(), shape.partitionFields())
                .anyDataFile()
                .map(unused -> ImmutableSparkSource.of(format.toString(), site.location(), true));
    }

    @Override
    public List<ValueCheck> limits(Field field, Shape shape) {
        List<ValueCheck> limits = new ArrayList<>();
        if (field.type().equals(ColumnType.TIMESTAMP)) {
            limits.add(Limits.oldTimestamps());
            timestampLimit(shape.zone()).ifPresent(limits::add);
        } else if (field.type().temporal() && !shape.partitionedBy().contains(field.name())) {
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
