package io.taruca.history;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.immutables.value.Value;

/** How far each catalog has followed the table's changes. */
public final class CatalogProgress {
    private static final String FILE = "catalogs.json";

    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableReconciled.class)
    interface Reconciled {
        Map<CatalogKind, Long> through();
    }

    private final Journal journal;
    private final Map<CatalogKind, Long> through = new EnumMap<>(CatalogKind.class);

    public CatalogProgress(Journal journal) throws IOException {
        this.journal = journal;
        journal.readOwned(FILE, Reconciled.class).ifPresent(saved -> through.putAll(saved.through()));
    }

    /** Whether Taruca registers this table, and Spark, or else Hive with which it may share a metastore, lacks its latest change. */
    public boolean lags(Head head) {
        Long reconciled = through.getOrDefault(CatalogKind.SPARK, through.get(CatalogKind.HIVE));
        return reconciled != null && reconciled != head.sequence();
    }

    /** The partitions whose files have changed since {@code catalog} was last brought in line, by their table. */
    public Map<TableRole, Set<String>> changedSince(CatalogKind catalog, Head head) throws IOException {
        Map<TableRole, Set<String>> changed = new EnumMap<>(TableRole.class);
        Arrays.stream(TableRole.values()).forEach(role -> changed.put(role, new TreeSet<>()));
        for (long sequence = followed(catalog, head) + 1; sequence <= head.sequence(); sequence++) {
            journal.change(sequence)
                    .ifPresent(change -> changed.forEach((role, paths) -> paths.addAll(partitionsOf(change, role))));
        }
        return changed;
    }

    /** Until a step has first come to its end, the loads' records tell: earlier ones may have been killed before it. */
    private long followed(CatalogKind catalog, Head head) throws IOException {
        Long noted = through.get(catalog);
        if (noted != null) {
            return noted;
        }
        StepName step = StepName.metadata(catalog);
        for (long sequence = head.sequence() - 1; sequence > 0; sequence--) {
            Optional<Change> change = journal.change(sequence);
            if (change.isPresent()
                    && journal.record(change.get().loadId())
                            .filter(record -> record.is(step, LoadRecord.DONE) || record.is(step, LoadRecord.OFF))
                            .isPresent()) {
                return sequence;
            }
        }
        return 0;
    }

    /** The schemas that alterations have replaced since then, and that {@code catalog} may therefore still have. */
    public List<TableSchema> alteredSince(CatalogKind catalog, Head head) throws IOException {
        List<TableSchema> replaced = new ArrayList<>();
        for (long sequence = head.sequence(); sequence > through.getOrDefault(catalog, 0L); sequence--) {
            journal.change(sequence).map(Change::previousSchema).ifPresent(replaced::add);
        }
        return replaced;
    }

    private static List<String> partitionsOf(Change change, TableRole role) {
        if (role == TableRole.MAIN && change.schema().format().traits().writesRowsByKey()) {
            return Collections.singletonList("");
        }
        if (role == TableRole.MAIN) {
            return change.partitions().stream().map(PartitionEffect::path).collect(toList());
        }
        // A side table has one partition column, and its files come and go one by one.
        return Stream.concat(
                        change.removals().stream(), change.additions().stream().map(Addition::target))
                .filter(target -> target.startsWith(role.suffix() + "/"))
                .map(target -> Partitions.folders(target).get(1))
                .collect(toList());
    }

    public void advance(CatalogKind catalog, TableLock lock) throws IOException {
        Long sequence = lock.head().sequence();
        if (!sequence.equals(through.put(catalog, sequence))) {
            lock.save(
                    lock.owner().child(FILE),
                    ImmutableReconciled.builder().through(through).build());
        }
    }
}
