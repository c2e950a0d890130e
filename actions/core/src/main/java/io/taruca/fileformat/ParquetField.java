package io.taruca.fileformat;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import javax.annotation.Nullable;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.schema.PrimitiveType;

/** A field of a Parquet file's schema. Nothing about it is judged until it is asked for. */
final class ParquetField {
    private static final int FLOAT16 = 15;
    private static final String[] NEWER_TYPES = {"FLOAT16", "VARIANT", "GEOMETRY", "GEOGRAPHY"};

    final String path;
    /** The place of its values among a row group's chunks. */
    final int chunk;

    private final SchemaElement element;
    private final int level;
    private final @Nullable Integer newerType;
    private @Nullable ColumnDescriptor column;

    /** {@code level} is the definition level of a value that is not null. */
    ParquetField(String path, SchemaElement element, @Nullable Integer newerType, int level, int chunk) {
        this.path = path;
        this.element = element;
        this.newerType = newerType;
        this.level = level;
        this.chunk = chunk;
    }

    /** 0 if it has none. */
    int id() {
        return element.field_id;
    }

    /** Whether it is a group of single fields, and no list, map or variant. */
    boolean struct() {
        return element.num_children > 0
                && element.repetition_type != FieldRepetitionType.REPEATED
                && !element.isSetConverted_type()
                && !element.isSetLogicalType()
                && newerType == null;
    }

    /** Whether it has bytes without a meaning. */
    boolean unmarked() {
        return (element.type == Type.BYTE_ARRAY || element.type == Type.FIXED_LEN_BYTE_ARRAY)
                && !element.isSetConverted_type()
                && !element.isSetLogicalType()
                && newerType == null;
    }

    boolean float16() {
        return newerType != null && newerType == FLOAT16 && element.type_length == Short.BYTES;
    }

    /** Refuses a field that is no single value of a known type. */
    ColumnDescriptor column() {
        column = column == null ? describe() : column;
        return column;
    }

    private ColumnDescriptor describe() {
        // A writer gives a newer type an older one too, if that reads it rightly.
        if (newerType != null && !float16() && !element.isSetConverted_type()) {
            boolean named = newerType >= FLOAT16 && newerType < FLOAT16 + NEWER_TYPES.length;
            throw Unsupported.type(
                    path, named ? NEWER_TYPES[newerType - FLOAT16] : "number " + newerType + " of Parquet");
        }
        if (!element.isSetType()
                || element.num_children > 0
                || element.repetition_type == FieldRepetitionType.REPEATED) {
            throw Unsupported.type(
                    path, struct() || (!element.isSetType() && element.num_children == 0) ? "group" : "list or map");
        }
        SchemaElement known = new SchemaElement(path)
                .setType(element.type)
                .setRepetition_type(element.repetition_type)
                .setConverted_type(element.converted_type)
                .setLogicalType(newerType == null ? element.logicalType : null)
                .setType_length(element.type_length)
                .setPrecision(element.precision)
                .setScale(element.scale);
        try {
            FileMetaData alone = new FileMetaData(
                    1, Arrays.asList(new SchemaElement("file").setNum_children(1), known), 0, Collections.emptyList());
            PrimitiveType type = new ParquetMetadataConverter()
                    .fromParquetMetadata(alone)
                    .getFileMetaData()
                    .getSchema()
                    .getType(0)
                    .asPrimitiveType();
            return new ColumnDescriptor(new String[] {path}, type, 0, level);
        } catch (IOException | RuntimeException e) {
            throw Unsupported.type(
                    path, known.type + " as " + (known.isSetLogicalType() ? known.logicalType : known.converted_type));
        }
    }
}
