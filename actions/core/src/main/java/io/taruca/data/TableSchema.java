package io.taruca.data;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.config.ColumnKey;
import io.taruca.config.Format;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** What a table looks like in storage: all that readers and later loads depend on. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableTableSchema.class)
public abstract class TableSchema implements Serializable {
    private static final long serialVersionUID = 1L;

    public abstract Format format();

    /** In the order of a {@link Row}, partition columns included. */
    public abstract List<Field> fields();

    public abstract List<String> partitionedBy();

    public abstract List<String> key();

    /** Whether it is a master or reference table, whose fields include the audit columns. */
    public abstract boolean merged();

    public abstract String timestampZone();

    /** The names that the stored table writes in another letter case, which its files must too. */
    @Value.Auxiliary
    public abstract Map<String, String> spellings();

    /** The number by which data files name each column, if the table's format has such numbers. */
    @Value.Auxiliary
    public abstract Map<String, Integer> fieldIds();

    /** Whether it holds one row for each key. Only such a table can do without partitions. */
    public boolean keyed() {
        return merged() || partitionedBy().isEmpty();
    }

    public ZoneId zone() {
        return ZoneId.of(timestampZone());
    }

    public List<String> names() {
        return fields().stream().map(Field::name).collect(toList());
    }

    public int[] indexesOf(List<String> columns) {
        return columns.stream().mapToInt(names()::indexOf).toArray();
    }

    public List<Field> fieldsNamed(List<String> columns) {
        return Arrays.stream(indexesOf(columns)).mapToObj(fields()::get).collect(toList());
    }

    public List<Field> partitionFields() {
        return fieldsNamed(partitionedBy());
    }

    /** The fields that are inside the data files. */
    public List<Field> dataFields() {
        return fields().stream()
                .filter(field -> !partitionedBy().contains(field.name()))
                .collect(toList());
    }

    public int[] dataIndexes() {
        return indexesOf(dataFields().stream().map(Field::name).collect(toList()));
    }

    public TableSchema of(TableRole role) {
        if (role == TableRole.MAIN) {
            return this;
        }
        ImmutableTableSchema.Builder side = ImmutableTableSchema.builder()
                .format(format().traits().sideTables())
                .merged(false)
                .timestampZone(timestampZone());
        if (role == TableRole.QUALITY) {
            side.addFields(Field.of("dq_file", ColumnType.STRING), Field.of("dq_line", ColumnType.BIGINT));
            Stream.of(
                            "error_columnname",
                            "error_notification",
                            "error_code",
                            "error_description",
                            "record",
                            "control_id")
                    .forEach(name -> side.addFields(Field.of("dq_" + name, ColumnType.STRING)));
            return side.addPartitionedBy(role.partitionColumn()).build();
        }
        fieldsNamed(key()).forEach(field -> side.addFields(Field.of(field.name(), field.type())));
        return side.addFields(
                        Field.of("mdm_oldvalue", ColumnType.STRING),
                        Field.of("mdm_newvalue", ColumnType.STRING),
                        Field.of("mdm_fhchange", ColumnType.TIMESTAMP),
                        Field.of("mdm_processchange", ColumnType.STRING),
                        Field.of("mdm_columnname", ColumnType.STRING))
                .addPartitionedBy(role.partitionColumn())
                .build();
    }

    /**
     * This schema as a successor of {@code stored}, which it may differ from only by columns added at the end. In a
     * merged table they go after the audit columns, since readers match some formats by position.
     */
    public TableSchema succeeding(@Nullable TableSchema stored) {
        if (stored == null) {
            return this;
        }
        List<String> differences = differencesFrom(stored);
        if (!differences.isEmpty()) {
            String difference = String.join("; ", differences);
            throw alteringMayCure(stored)
                    ? incompatible(
                            difference,
                            "To rewrite the table to this definition, run 'taruca alter', first with --plan. A renamed column needs "
                                    + ColumnKey.RENAMED_FROM.of("C") + ". Otherwise restore the definition.")
                    : incompatible(difference);
        }
        Set<String> order = new LinkedHashSet<>(stored.names());
        order.addAll(names());
        return ImmutableTableSchema.copyOf(this)
                .withFields(HuemulColumns.addTo(this, stored).fieldsNamed(new ArrayList<>(order)));
    }

    public boolean canSucceed(TableSchema stored) {
        return differencesFrom(stored).isEmpty();
    }

    /** Whether it differs only by wider types, and by columns that may have been dropped or renamed. */
    private boolean alteringMayCure(TableSchema stored) {
        List<Field> shared = new ArrayList<>(ownDataFields());
        shared.removeIf(field -> !stored.names().contains(field.name()));
        List<Field> widened = new ArrayList<>();
        for (Field field : stored.ownDataFields()) {
            shared.stream()
                    .filter(defined ->
                            defined.name().equals(field.name()) && Widening.allows(field.type(), defined.type()))
                    .forEach(widened::add);
        }
        boolean keyMayBeRenamed = !names().containsAll(stored.key())
                && key().size() == stored.key().size();
        return !format().traits().writesRowsByKey()
                && widened.equals(shared)
                && canSucceed(stored.withColumns(dataFields(), keyMayBeRenamed ? key() : stored.key()));
    }

    /** With other data fields and another key, to learn whether anything else differs. Its audit columns stay, and may gain those of versions. */
    public TableSchema withColumns(List<Field> data, List<String> newKey) {
        List<Field> fields = new ArrayList<>(partitionFields());
        data.stream()
                .filter(field -> !partitionedBy().contains(field.name())
                        && !(merged() && field.name().startsWith("mdm_")))
                .forEach(fields::add);
        Set<String> taken = fields.stream().map(Field::name).collect(Collectors.toCollection(HashSet::new));
        Stream.concat(fields().stream(), data.stream())
                .filter(field -> field.name().startsWith("mdm_") && taken.add(field.name()))
                .forEach(fields::add);
        return ImmutableTableSchema.copyOf(this).withFields(fields).withKey(newKey);
    }

    /** What keeps it from succeeding {@code stored}. */
    public List<String> differencesFrom(TableSchema stored) {
        List<String> differences = new ArrayList<>();
        noteChange(differences, "the format", stored.format(), format());
        noteChange(differences, "the partitioning", stored.partitionFields(), partitionFields());
        noteChange(differences, "the type", stored.kindOfTable(), kindOfTable());
        if (keyed()) {
            noteChange(differences, "the key", stored.key(), key());
        }
        if (stored.fields().stream().anyMatch(field -> field.type().equals(ColumnType.TIMESTAMP))) {
            noteChange(differences, "timestampZone", stored.timestampZone(), timestampZone());
        }
        firstDifference(
                        stored.ownDataFields(),
                        HuemulColumns.addTo(this, stored).ownDataFields())
                .ifPresent(differences::add);
        return differences;
    }

    public static TarucaException incompatible(String difference) {
        return incompatible(
                difference,
                "Only columns added at the end are allowed. Restore the definition, or load into a new table.");
    }

    public static TarucaException incompatible(String difference, String advice) {
        return new TarucaException(
                ErrorCode.SCHEMA_INCOMPATIBLE,
                "the definition differs from the stored table: " + difference + ".",
                advice);
    }

    /** Where {@code wanted} fails to begin with {@code stored}. */
    public static Optional<String> firstDifference(List<?> stored, List<?> wanted) {
        for (int i = 0; i < stored.size(); i++) {
            if (i >= wanted.size() || !stored.get(i).equals(wanted.get(i))) {
                return Optional.of("column " + (i + 1) + " is stored as '" + stored.get(i) + "' but "
                        + (i < wanted.size() ? "defined as '" + wanted.get(i) + "'" : "no longer defined"));
            }
        }
        return Optional.empty();
    }

    private List<Field> ownDataFields() {
        return dataFields().stream()
                .filter(field -> !merged() || !field.name().startsWith("mdm_"))
                .collect(toList());
    }

    private String kindOfTable() {
        String versions = names().contains(Audit.VALID_TO) ? " with mode = scd2" : "";
        return merged() ? "master or reference" + versions : "transaction";
    }

    private static void noteChange(List<String> differences, String what, Object stored, Object wanted) {
        if (!stored.equals(wanted)) {
            differences.add(what + " is stored as " + stored + " but defined as " + wanted);
        }
    }
}
