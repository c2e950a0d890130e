package io.taruca.catalog;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.TarucaException;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads and alters many of a table's partitions through HiveServer2, in as few statements as its limits allow. */
final class HivePartitions {
    /** Fewer are described as fast as they are explained. */
    private static final int FEWEST_EXPLAINED = 8;

    private static final int MOST_EXPLAINED = 512;

    /** Hive alters about so many of a folder's partitions in the time of a statement for one. */
    private static final int ALTERED_FOR_ONE = 3;

    private final HiveCatalog hive;
    private final String table;
    private final List<Field> fields;
    private final Map<List<String>, TableEntry> known = new HashMap<>();
    private List<String> registered = Collections.emptyList();

    HivePartitions(HiveCatalog hive, TableHandle handle, Registration wanted) {
        this.hive = hive;
        this.table = Sql.table(handle);
        this.fields = wanted.partitionColumns();
    }

    /** No limit of the metastore's applies to names. */
    List<String> list() {
        registered = hive.run("SHOW PARTITIONS " + table).stream()
                .map(row -> row.get(0))
                .collect(toList());
        return registered;
    }

    /** No statement lists the partitions' entries, but the plan of a query over them does. */
    void expect(Collection<String> asked) {
        List<String> sorted = new ArrayList<>(asked);
        Collections.sort(sorted);
        int from = 0;
        int size = Math.min(MOST_EXPLAINED, sorted.size());
        while (size >= FEWEST_EXPLAINED) {
            try {
                known.putAll(HiveDescription.ofPartitionsInPlan(
                        hive.run("EXPLAIN EXTENDED SELECT * FROM " + table + " WHERE "
                                + condition(sorted.subList(from, from + size))),
                        fields));
                from += size;
                size = Math.min(size, sorted.size() - from);
            } catch (TarucaException refused) {
                // Without the privilege to query, each is described.
                size = PartitionLimit.refusalIn(refused).isPresent() ? size / 2 : 0;
            }
        }
    }

    /** Other partitions may meet it too. */
    private String condition(List<String> partitions) {
        return IntStream.range(0, fields.size())
                .mapToObj(i -> partitions.stream()
                        .map(path -> Partitions.values(path).get(i))
                        .distinct()
                        .map(value -> "CAST(" + Sql.literal(value) + " AS "
                                + fields.get(i).type() + ")")
                        .collect(joining(", ", Sql.name(fields.get(i).name()) + " IN (", ")")))
                .collect(joining(" AND "));
    }

    /** The table and the partition, or those beneath a shorter path, as a statement names them. */
    String nameOf(String path) {
        return table + " " + Sql.partition(fields, path);
    }

    TableEntry entry(String partition) {
        return known.computeIfAbsent(
                Partitions.values(partition), values -> describe(partition).entry());
    }

    HiveDescription describe(String partition) {
        return new HiveDescription(hive.run("DESCRIBE FORMATTED " + nameOf(partition)));
    }

    void alter(String partition, String clause) {
        known.remove(Partitions.values(partition));
        hive.run("ALTER TABLE " + nameOf(partition) + " " + clause);
    }

    /** Runs the statement that {@code onName} makes on some of the listed partitions. It may reach others too. */
    void runOn(Collection<String> partitions, UnaryOperator<String> onName) {
        PartitionGroups groups = new PartitionGroups(ALTERED_FOR_ONE, folder -> {
            try {
                hive.run(onName.apply(nameOf(folder)));
                return true;
            } catch (TarucaException refused) {
                // The limit on partitions, or hive.exec.dynamic.partition=false. Any other fault shows again.
                return false;
            }
        });
        groups.reach(partitions, registered).forEach(partition -> hive.run(onName.apply(nameOf(partition))));
    }
}
