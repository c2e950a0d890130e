package io.taruca.fileformat;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.TableSchema;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.fs.Path;
import org.apache.orc.FileFormatException;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/** What stored data files say of themselves. */
public final class Footers {
    public static final int READS_AT_ONCE = 8;

    /** Hive once wrote ORC files without their columns' names. */
    private static final Pattern NAMELESS = Pattern.compile("_col(\\d+)");

    private final TableSchema schema;
    private final Format format;
    private final FileSystems fileSystems;
    private final Map<String, ColumnType> defined = new HashMap<>();

    public Footers(TableSchema schema, FileSystems fileSystems) {
        this.schema = schema;
        this.format = schema.format().ofSideTables();
        this.fileSystems = fileSystems;
        schema.fields().forEach(field -> defined.put(field.name(), field.type()));
    }

    public long rows(Location file) throws IOException {
        switch (format) {
            case ORC:
                try (org.apache.orc.Reader reader = orc(file)) {
                    return reader.getNumberOfRows();
                }
            case AVRO:
                try (DataFileStream<Object> reader = avro(file)) {
                    long rows = 0;
                    for (; reader.hasNext(); reader.nextBlock()) {
                        rows += reader.getBlockCount();
                    }
                    return rows;
                }
            default:
                try (ParquetFileReader reader = parquet(file)) {
                    return reader.getRecordCount();
                }
        }
    }

    /**
     * Refuses a file whose columns have other types than the defined ones. One that is not defined at all is refused in a
     * merged table, whose rewrites would lose it, and is otherwise given to {@code undefined}.
     */
    public void checkColumns(Location file, Consumer<String> undefined) throws IOException {
        for (Map.Entry<String, String> column : columns(file).entrySet()) {
            String name = Texts.lower(column.getKey());
            Matcher nameless = NAMELESS.matcher(name);
            if (nameless.matches()
                    && Integer.parseInt(nameless.group(1)) < schema.dataFields().size()) {
                name = schema.dataFields()
                        .get(Integer.parseInt(nameless.group(1)))
                        .name();
            }
            ColumnType type = defined.get(name);
            if (type == null && schema.merged()) {
                throw misfit(
                        file + " has the column " + name + ", which the definition lacks, so a merge would lose it.");
            } else if (type == null) {
                undefined.accept(name);
            } else if (!schema.partitionedBy().contains(name) && !fits(column.getValue(), type)) {
                throw misfit(
                        file + " has " + name + " as " + column.getValue() + ", but it is defined as " + type + ".");
            }
        }
    }

    private boolean fits(String stored, ColumnType type) {
        boolean narrow = type.kind() == ColumnType.Kind.TINYINT || type.kind() == ColumnType.Kind.SMALLINT;
        return stored.equals(type.toString()) || (narrow && stored.equals("int") && format != Format.ORC);
    }

    private static TarucaException misfit(String problem) {
        return new TarucaException(
                ErrorCode.SCHEMA_INCOMPATIBLE,
                problem,
                "Define the columns as the table's files have them, or load into a new table.");
    }

    /** Each column's type, spelt as a definition would where one can. */
    private Map<String, String> columns(Location file) throws IOException {
        Map<String, String> columns = new LinkedHashMap<>();
        try {
            if (format == Format.ORC) {
                try (org.apache.orc.Reader reader = orc(file)) {
                    TypeDescription fileSchema = reader.getSchema();
                    for (int i = 0; i < fileSchema.getFieldNames().size(); i++) {
                        columns.put(
                                fileSchema.getFieldNames().get(i),
                                fileSchema.getChildren().get(i).toString().replaceFirst("^(var)?char\\(.*", "string"));
                    }
                }
            } else if (format == Format.AVRO) {
                try (DataFileStream<Object> reader = avro(file)) {
                    reader.getSchema().getFields().forEach(field -> columns.put(field.name(), typeOf(field.schema())));
                }
            } else {
                try (ParquetFileReader reader = parquet(file)) {
                    reader.getFileMetaData()
                            .getSchema()
                            .getFields()
                            .forEach(field -> columns.put(field.getName(), typeOf(field)));
                }
            }
        } catch (FileNotFoundException movedByAnotherLoad) {
            columns.clear();
        } catch (RuntimeException | FileFormatException | InvalidAvroMagicException e) {
            throw TableSchema.incompatible(file + " is no " + format + " file");
        }
        return columns;
    }

    private static String typeOf(Schema field) {
        Schema fileSchema = field.isUnion()
                ? field.getTypes().stream()
                        .filter(branch -> !branch.isNullable())
                        .findFirst()
                        .orElse(field)
                : field;
        String meaning = Objects.toString(fileSchema.getProp(LogicalType.LOGICAL_TYPE_PROP), "");
        if (meaning.equals("decimal")) {
            return "decimal(" + fileSchema.getObjectProp("precision") + ","
                    + Objects.toString(fileSchema.getObjectProp("scale"), "0") + ")";
        }
        if (fileSchema.getType() == Schema.Type.STRING || fileSchema.getType() == Schema.Type.ENUM) {
            return "string";
        }
        return meaning.isEmpty()
                ? fileSchema.getType().getName().replace("long", "bigint")
                : meaning.replaceFirst("^timestamp-(millis|micros)", "timestamp");
    }

    private static String typeOf(Type field) {
        LogicalTypeAnnotation meaning = field.getLogicalTypeAnnotation();
        if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
            return "a list or group";
        }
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
            case BINARY:
                return "string";
            default:
                return Texts.lower(
                        field.asPrimitiveType().getPrimitiveTypeName().name());
        }
    }

    private ParquetFileReader parquet(Location file) throws IOException {
        return ParquetFileReader.open(
                HadoopInputFile.fromPath(new Path(file.uri()), fileSystems.hadoop()),
                HadoopReadOptions.builder(fileSystems.hadoop()).build());
    }

    private org.apache.orc.Reader orc(Location file) throws IOException {
        return OrcFile.createReader(new Path(file.uri()), OrcFile.readerOptions(fileSystems.hadoop()));
    }

    private static DataFileStream<Object> avro(Location file) throws IOException {
        InputStream in = new BufferedInputStream(file.open());
        try {
            return new DataFileStream<>(in, new GenericDatumReader<>());
        } catch (IOException | RuntimeException e) {
            in.close();
            throw e;
        }
    }
}
