package io.taruca.hbase;

import static java.util.stream.Collectors.joining;

import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.fileformat.FileFormat;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.fileformat.StagingFormat;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableHiveHandler;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableServer;
import java.util.Optional;

/** Rows in HBase, found by their key. The table's folder holds only its journal. */
public final class HBaseFormat implements TableFormat {
    /** The extra first column of Hive's table. Key columns are cells too, so a row of nulls still has one. */
    static final String ROW_KEY = "row_key";

    private static final String HIVE_PACKAGE = "org.apache.hadoop.hive.hbase.";

    @Override
    public Format name() {
        return Format.of("hbase");
    }

    @Override
    public FileFormat files() {
        return new ParquetFormat();
    }

    @Override
    public StagingFormat staging() {
        return new CellFormat();
    }

    @Override
    public boolean writesRowsByKey() {
        return true;
    }

    @Override
    public boolean storesClockTimes() {
        return true;
    }

    @Override
    public Optional<String> defaultFamily() {
        return Optional.of("default");
    }

    @Override
    public Key generalFlag(CatalogKind catalog) {
        return catalog == CatalogKind.SPARK ? Key.USING_SPARK_FOR_HBASE : Key.USING_HIVE_FOR_HBASE;
    }

    @Override
    public Optional<String> whyNotIn(CatalogKind catalog) {
        return catalog == CatalogKind.SPARK
                ? Optional.of(
                        "Spark SQL has no STORED BY and so cannot create an HBase table; register it through Hive")
                : Optional.empty();
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new HBaseOperations(handle);
    }

    @Override
    public Optional<TableServer> server() {
        return Optional.of(new HBaseService());
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        String mapping = schema.fields().stream()
                .map(field -> field.family() + ":" + field.name())
                .collect(joining(",", ":key,", ""));
        HiveHandler handler = ImmutableHiveHandler.builder()
                .handler(HIVE_PACKAGE + "HBaseStorageHandler")
                .inputFormat(HIVE_PACKAGE + "HiveHBaseTableInputFormat")
                .serde("'" + HIVE_PACKAGE + "HBaseSerDe' WITH SERDEPROPERTIES ('hbase.columns.mapping' = '" + mapping
                        + "')")
                .build();
        return handler.registration()
                .signature("hbase")
                .hasLocation(false)
                .addColumns(Field.of(ROW_KEY, ColumnType.STRING))
                .addAllColumns(schema.fields())
                .putProperties("hbase.table.name", HBaseTable.nameOf(handle))
                .build();
    }
}
