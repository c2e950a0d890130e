package io.taruca.fileformat;

import io.taruca.common.Texts;
import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.parse.ValueCheck;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** Parquet, by default in the encodings that both Spark and Hive 3 read. */
public final class ParquetFormat implements FileFormat {
    private final ParquetDialect dialect;

    public ParquetFormat() {
        this(ParquetDialect.HIVE);
    }

    public ParquetFormat(ParquetDialect dialect) {
        this.dialect = dialect;
    }

    @Override
    public Format name() {
        return Format.PARQUET;
    }

    @Override
    public Writers writers(TableSchema schema, TableDefinition.Compression compression) {
        return new ParquetWriters(schema, dialect, compression, BatchWriter.BUFFER_BYTES);
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        return Limits.of(field, schema, Collections.emptyList(), Collections.emptyList());
    }

    @Override
    public BatchReader reader(Location file, long size, FileSystems fileSystems) throws IOException {
        return new ParquetReader(file, size);
    }

    @Override
    public Map<String, String> columns(Location file, FileSystems fileSystems) throws IOException {
        Map<String, String> columns = new LinkedHashMap<>();
        long size = file.info()
                .orElseThrow(() -> new FileNotFoundException(file.toString()))
                .size();
        ParquetFooter footer = new ParquetFooter(file, size);
        for (int i = 0; i < footer.fields.size(); i++) {
            if (footer.fields.get(i).outermost()) {
                columns.put(footer.fields.get(i).path(), typeOf(footer.stored.get(i)));
            }
        }
        return columns;
    }

    /** Impala marks no bytes as text. */
    @Override
    public boolean fits(String stored, ColumnType defined) {
        return FileFormat.super.fits(stored, defined) || (stored.equals("binary") && defined.textual());
    }

    private static String typeOf(ParquetField stored) {
        try {
            return stored.float16() ? "float16" : typeOf(stored.column().getPrimitiveType());
        } catch (Unsupported e) {
            return "a list, a group or a newer type";
        }
    }

    private static String typeOf(Type field) {
        LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
        if (meaning instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation
                && ((LogicalTypeAnnotation.IntLogicalTypeAnnotation) meaning).isSigned()) {
            int bits = ((LogicalTypeAnnotation.IntLogicalTypeAnnotation) meaning).getBitWidth();
            return bits == Byte.SIZE
                    ? "tinyint"
                    : bits == Short.SIZE ? "smallint" : bits == Integer.SIZE ? "int" : "bigint";
        }
        if (meaning != null) {
            return Texts.lower(meaning.toString())
                    .replaceFirst("^timestamp\\((millis|micros).*", "timestamp")
                    .replaceFirst("^(enum|json)$", "string");
        }
        switch (field.asPrimitiveType().getPrimitiveTypeName()) {
            case INT32:
                return "int";
            case INT64:
                return "bigint";
            case INT96:
                return "timestamp";
            default:
                return Texts.lower(
                        field.asPrimitiveType().getPrimitiveTypeName().name());
        }
    }
}
