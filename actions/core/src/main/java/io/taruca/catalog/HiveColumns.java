package io.taruca.catalog;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.data.ImmutableField;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;

/** Changes the columns of a table of plain files, and those of its partitions, through HiveServer2. */
final class HiveColumns {
    /** Set while the table has a stand-in for its SerDe, so that the next run finishes what a kill cut short. */
    static final String UNFINISHED = "taruca.altering";

    private static final String AVRO = "org.apache.hadoop.hive.serde2.avro.AvroSerDe";
    private static final String PLAIN = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

    private final HiveCatalog hive;
    private final HivePartitions partitions;
    private final String table;
    private final Registration wanted;
    private @Nullable String declared;

    HiveColumns(HiveCatalog hive, HivePartitions partitions, TableHandle handle, Registration wanted) {
        this.hive = hive;
        this.partitions = partitions;
        this.table = Sql.table(handle);
        this.wanted = wanted;
    }

    /** As {@link TableEntries#addColumns}. */
    void add(TableEntry entry, List<Field> added) {
        boolean cascaded = added.isEmpty() || alterWithPartitions("ADD COLUMNS " + Sql.columns(added));
        if (!cascaded || entry.isTrue(TableEntries.CASCADING)) {
            List<String> all = partitions.list();
            partitions.expect(all);
            all.forEach(this::giveTo);
            unset(TableEntries.CASCADING);
        }
    }

    /** As {@link TableEntries#replaceColumns}. */
    void replace(TableEntry entry) {
        String clause = replacing(entry);
        boolean avro = isAvro(entry);
        if (avro) {
            set(UNFINISHED);
            alter("SET SERDE " + Sql.literal(PLAIN));
        }
        alterWithPartitions(clause);
        if (avro) {
            alter("SET SERDE " + Sql.literal(AVRO));
            unset(UNFINISHED);
        }
    }

    /** Returns false if the table has more partitions than Hive may fetch at once. They are then still to follow. */
    private boolean alterWithPartitions(String clause) {
        if (wanted.partitionColumns().isEmpty()) {
            alter(clause);
        } else if (!PartitionLimit.allows(() -> alter(clause + " CASCADE"))) {
            set(TableEntries.CASCADING);
            alter(clause);
            return false;
        }
        return true;
    }

    /** Gives one partition the table's columns, unless it has them. It finishes what a kill cut short. */
    void giveTo(String partition) {
        TableEntry entry = partitions.entry(partition);
        boolean avro = isAvro(entry);
        if (entry.columns().equals(CatalogTable.texts(wanted.columns()))
                && !(avro && entry.property(HiveDescription.SERDE).equals(PLAIN))) {
            return;
        }
        String clause = replacing(entry);
        if (avro) {
            partitions.alter(partition, "SET SERDE " + Sql.literal(PLAIN));
        }
        partitions.alter(partition, clause);
        if (avro) {
            partitions.alter(partition, "SET SERDE " + Sql.literal(AVRO));
        }
    }

    /** Hive replaces no columns under Avro's SerDe. */
    private static boolean isAvro(TableEntry entry) {
        return Texts.lower(entry.inputFormat()).contains("avro");
    }

    /** Returns the clause, once Hive's guards are off. They are for files that keep their old columns. */
    private String replacing(TableEntry entry) {
        if (declared == null) {
            hive.run("SET metaconf:hive.metastore.disallow.incompatible.col.type.changes=false");
            declared = Sql.columns(withComments());
        }
        if (wanted.columns().size() < entry.columns().size()) {
            hive.run("SET hive.exec.schema.evolution=false");
        }
        return "REPLACE COLUMNS " + declared;
    }

    /** A column for which the definition has no comment keeps the catalog's. */
    private List<Field> withComments() {
        Map<String, String> comments = new HashMap<>();
        for (List<String> row : hive.run("DESCRIBE " + table)) {
            String comment = row.get(2).trim();
            if (!comment.isEmpty() && !comment.equals("from deserializer")) {
                comments.putIfAbsent(Texts.lower(row.get(0).trim()), comment);
            }
        }
        return wanted.columns().stream()
                .map(field -> field.comment() == null
                        ? ImmutableField.copyOf(field).withComment(comments.get(field.name()))
                        : field)
                .collect(toList());
    }

    private void set(String flag) {
        alter("SET " + Sql.properties(Collections.singletonMap(flag, "true")));
    }

    private void unset(String flag) {
        alter("UNSET TBLPROPERTIES IF EXISTS (" + Sql.literal(flag) + ")");
    }

    private void alter(String clause) {
        hive.run("ALTER TABLE " + table + " " + clause);
    }
}
