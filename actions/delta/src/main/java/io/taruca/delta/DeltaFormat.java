package io.taruca.delta;

import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.Settings;
import io.taruca.data.ImmutableField;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.PaddedChars;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.io.FileSystems;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableHiveHandler;
import io.taruca.table.ImmutableRegistration;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Parquet files that count once Delta's log names them. */
public final class DeltaFormat implements TableFormat {
    @Override
    public Format name() {
        return Format.of("delta");
    }

    @Override
    public FileFormat files() {
        return new ParquetFormat();
    }

    @Override
    public StagingFormat staging() {
        return new PaddedChars(files());
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new DeltaOperations(handle);
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        if (catalog == CatalogKind.SPARK) {
            return ImmutableRegistration.builder()
                    .signature("delta")
                    .clause("USING delta")
                    .source("delta")
                    .addSessionSwitches("spark.databricks.delta.catalog.update.enabled")
                    .build();
        }
        // Any other kind of Hive table over these files would return replaced rows, or none.
        HiveHandler handler = ImmutableHiveHandler.builder()
                .handler("io.delta.hive.DeltaStorageHandler")
                .inputFormat("io.delta.hive.DeltaInputFormat")
                .serde("'org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe'")
                .build();
        return handler.registration()
                .signature("delta")
                // The handler knows no varchar or char.
                .columns(schema.fields().stream()
                        .map(field -> ImmutableField.copyOf(field)
                                .withType(field.type().withoutLength()))
                        .collect(toList()))
                .build();
    }

    @Override
    public Map<String, String> sparkOptions(Settings settings, FileSystems fileSystems) {
        Map<String, String> options = new TreeMap<>();
        options.put("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension");
        options.put("spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog");
        options.put("spark.databricks.delta.snapshotPartitions", "2");
        options.put("spark.delta.logStore.file.impl", LocalDeltaLogStore.class.getName());
        return options;
    }

    @Override
    public Optional<String> hiveInputFormat() {
        return Optional.of("io.delta.hive.HiveInputFormat");
    }

    @Override
    public Optional<String> adviceOn(TableDefinition table) {
        return table.partitionColumns().size() > 1
                ? Optional.of("Delta does best with one partition column.")
                : Optional.empty();
    }
}
