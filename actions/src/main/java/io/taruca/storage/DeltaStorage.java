package io.taruca.storage;

import io.taruca.fs.Location;
import io.taruca.journal.Committer;
import io.taruca.table.CatalogKind;
import io.taruca.table.Field;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Parquet files that count once Delta's log names them. */
final class DeltaStorage implements Storage {
    private final Storage parquet = new ParquetStorage();

    @Override
    public String extension() {
        return parquet.extension();
    }

    @Override
    public RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException {
        return parquet.writer(out, shape, compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, Shape shape) {
        return parquet.limits(field, shape);
    }

    @Override
    public Committer committer(Site site) {
        return new DeltaCommitter(site);
    }

    @Override
    public Registration registration(CatalogKind catalog, Shape shape, Site site) {
        if (catalog == CatalogKind.SPARK) {
            return ImmutableRegistration.builder()
                    .signature("delta")
                    .clause("USING delta")
                    .build();
        }
        // Any other kind of Hive table over these files would return replaced rows, or none.
        HiveHandler handler = ImmutableHiveHandler.builder()
                .handler("io.delta.hive.DeltaStorageHandler")
                .inputFormat("io.delta.hive.DeltaInputFormat")
                .serde("'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'")
                .build();
        return handler.registration().signature("delta").columns(shape.fields()).build();
    }

    @Override
    public Optional<SparkSource> sparkSource(Site site, Shape shape, Location scratch, List<Location> undone)
            throws IOException {
        return DeltaCommitter.hasLog(site)
                ? Optional.of(ImmutableSparkSource.of("delta", site.location(), false))
                : Optional.empty();
    }
}
