package io.taruca.iceberg;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.TableSchema;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.table.ImmutableStatedColumns;
import io.taruca.table.StatedColumns;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** A schema as Iceberg states it. It has no small integers and no limits on text, so the definition alone holds those. */
final class IcebergSchema {
    private IcebergSchema() {}

    static Type.PrimitiveType typeOf(ColumnType type) {
        switch (type.kind()) {
            case TINYINT:
            case SMALLINT:
                return Types.IntegerType.get();
            case BIGINT:
                return Types.LongType.get();
            case TIMESTAMP:
                return Types.TimestampType.withZone();
            default:
                return Types.fromPrimitiveString(type.withoutLength().toString());
        }
    }

    /** A column keeps its number if its old files read the same as the new type, which a float's digits do not. */
    static TableSchema identify(TableSchema schema, @Nullable TableMetadata stored) {
        Map<String, Integer> ids = new LinkedHashMap<>();
        Map<String, String> spellings = new HashMap<>();
        int last = stored == null ? 0 : stored.lastColumnId();
        for (Field field : schema.fields()) {
            Types.NestedField column = stored == null ? null : stored.schema().caseInsensitiveFindField(field.name());
            Type.PrimitiveType type = typeOf(field.type());
            if (column != null
                    && (column.type().equals(type)
                            || (!field.type().floating() && TypeUtil.isPromotionAllowed(column.type(), type)))) {
                ids.put(field.name(), column.fieldId());
                if (!column.name().equals(field.name())) {
                    spellings.put(field.name(), column.name());
                }
            } else {
                ids.put(field.name(), ++last);
            }
        }
        return ImmutableTableSchema.copyOf(schema).withFieldIds(ids).withSpellings(spellings);
    }

    /** A side table's columns have no numbers of their own, and get those of their places. What {@code stored} says of a column stays. */
    static Schema of(TableSchema schema, @Nullable Schema stored) {
        List<Types.NestedField> columns = new ArrayList<>();
        for (Field field : schema.fields()) {
            int id = schema.fieldIds().getOrDefault(field.name(), columns.size() + 1);
            Types.NestedField old = stored == null ? null : stored.findField(id);
            columns.add(Types.NestedField.of(
                    id,
                    old == null || old.isOptional(),
                    schema.spellings().getOrDefault(field.name(), field.name()),
                    typeOf(field.type()),
                    old == null || old.doc() == null ? field.comment() : old.doc()));
        }
        Set<Integer> identifiers = new HashSet<>(stored == null ? Collections.emptySet() : stored.identifierFieldIds());
        if (!columns.stream().map(Types.NestedField::fieldId).collect(toSet()).containsAll(identifiers)) {
            identifiers.clear();
        }
        return new Schema(columns, identifiers);
    }

    static PartitionSpec specOf(TableSchema schema, Schema columns) {
        PartitionSpec.Builder spec = PartitionSpec.builderFor(columns);
        schema.partitionedBy().forEach(spec::identity);
        return spec.build();
    }

    /** Gives the draft the columns of {@code schema}, unless it has them. */
    static void follow(Draft draft, TableSchema schema) {
        TableMetadata stored = draft.current();
        Schema wanted = of(schema, stored.schema());
        if (!wanted.sameSchema(stored.schema())) {
            draft.edit(metadata ->
                    metadata.setCurrentSchema(wanted, Math.max(stored.lastColumnId(), wanted.highestFieldId())));
        }
    }

    /** Only the same columns' own values may be its partitions. */
    static void checkPartitioning(TableMetadata stored, TableSchema schema) {
        List<String> partitioning = new ArrayList<>();
        for (PartitionField field : stored.spec().fields()) {
            Types.NestedField source = stored.schema().findField(field.sourceId());
            if (!field.transform().isIdentity() || source == null) {
                throw new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        "the Iceberg table at " + stored.location() + " is partitioned by the transform "
                                + field.transform() + ", and Taruca writes only identity partitions.",
                        "Load into a table that is partitioned by a column of its own, which an expression can fill.");
            }
            partitioning.add(text(source));
        }
        List<String> defined = texts(schema.partitionFields());
        if (!partitioning.equals(defined)) {
            throw TableSchema.incompatible(
                    "the partitioning is stored as " + partitioning + " but defined as " + defined);
        }
    }

    /** Where {@code schema} fails to begin with the stored columns. */
    static Optional<String> difference(TableMetadata stored, TableSchema schema) {
        return TableSchema.firstDifference(
                stored.schema().columns().stream().map(IcebergSchema::text).collect(toList()), texts(schema.fields()));
    }

    private static List<String> texts(List<Field> fields) {
        return fields.stream()
                .map(field -> field.name() + " " + text(typeOf(field.type())))
                .collect(toList());
    }

    private static String text(Types.NestedField column) {
        return Texts.lower(column.name()) + " " + text(column.type());
    }

    /** As Spark SQL spells it. */
    private static String text(Type type) {
        switch (type.typeId()) {
            case LONG:
                return "bigint";
            case TIMESTAMP:
                return ((Types.TimestampType) type).shouldAdjustToUTC() ? "timestamp" : "timestamp_ntz";
            default:
                return type.toString().replace(" ", "");
        }
    }

    static StatedColumns columns(TableMetadata stored) {
        ImmutableStatedColumns.Builder columns = ImmutableStatedColumns.builder();
        for (Types.NestedField column : stored.schema().columns()) {
            columns.putTypes(Texts.lower(column.name()), text(column.type()));
            Optional.ofNullable(column.doc())
                    .ifPresent(comment -> columns.putComments(Texts.lower(column.name()), comment));
        }
        stored.spec()
                .fields()
                .forEach(field ->
                        columns.addPartitionedBy(Texts.lower(stored.schema().findColumnName(field.sourceId()))));
        return columns.build();
    }

    /** Refuses a definition that would let a null into a column that the table requires. */
    static void checkRequired(TableMetadata stored, TableDefinition table) {
        for (Types.NestedField required : stored.schema().columns()) {
            String name = Texts.lower(required.name());
            if (required.isRequired()
                    && table.columns().stream()
                            .noneMatch(column -> column.name().equals(name)
                                    && (column.primaryKey()
                                            || column.position() > 0
                                            || (!column.nullable() && column.onViolation() != Severity.WARN)))) {
                throw new TarucaException(
                        ErrorCode.SCHEMA_INCOMPATIBLE,
                        "Iceberg has " + name + " as NOT NULL, and the definition lets nulls in.",
                        "Set " + Advice.setting(ColumnKey.NULLABLE.of(name), false)
                                + ", with onViolation error or exclude. Or have the table's owner drop that constraint.");
            }
        }
    }

    /** Whether a file without field ids has each column under its present name. */
    static boolean namesAreCurrent(TableMetadata stored) {
        String mapping = stored.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        return mapping == null
                || NameMappingParser.fromJson(mapping).asMappedFields().fields().stream()
                        .allMatch(field -> {
                            String name =
                                    field.id() == null ? null : stored.schema().findColumnName(field.id());
                            return name == null || field.names().stream().allMatch(name::equalsIgnoreCase);
                        });
    }
}
