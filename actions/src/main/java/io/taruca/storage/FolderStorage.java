package io.taruca.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toList;

import io.taruca.fs.Location;
import io.taruca.journal.Committer;
import io.taruca.journal.Journal;
import io.taruca.table.CatalogKind;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.ImmutableField;
import io.taruca.table.Shape;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.IOUtils;

/** What the plain file formats share: Hive's folders are the table. */
abstract class FolderStorage implements Storage {
    private final Format format;
    private final String magic;

    FolderStorage(Format format, String magic) {
        this.format = format;
        this.magic = magic;
    }

    @Override
    public String extension() {
        return "." + format;
    }

    @Override
    public Committer committer(Site site) {
        return new Committer() {
            @Override
            public Placement placement() {
                return Placement.FOLDERS;
            }

            @Override
            public Set<String> partitionsWithin(Set<String> paths, Shape shape) throws IOException {
                if (site.location().child("_delta_log").exists()) {
                    throw Shape.incompatible("the format is stored as delta but defined as " + format);
                }
                PartitionFolders folders = new PartitionFolders(site.location(), shape.partitionFields());
                if (new Journal(site.location()).head().shape() == null) {
                    checkFormat(folders.anyDataFile());
                }
                return folders.within(paths);
            }
        };
    }

    private void checkFormat(Optional<Location> file) throws IOException {
        if (file.isPresent()) {
            byte[] start = new byte[magic.length()];
            try (InputStream in = file.get().open()) {
                IOUtils.read(in, start);
            }
            if (!magic.equals(new String(start, ISO_8859_1))) {
                throw Shape.incompatible(file.get() + " is no " + format + " file");
            }
        }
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
    public Optional<SparkSource> sparkSource(Site site, Shape shape, Location scratch) throws IOException {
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
