package io.taruca.publish;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.data.Partitions;
import io.taruca.data.TableRole;
import io.taruca.history.Days;
import io.taruca.io.Location;
import io.taruca.journal.Addition;
import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableAddition;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.ImmutablePartitionEffect;
import io.taruca.journal.Journal;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.table.TableOperations;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Resolves a plan against the table as it is now. */
public final class Changes {
    private static final long TICK_MILLIS = 2;

    private final Journal journal;
    private final Location table;
    private final TableOperations operations;

    public Changes(Journal journal, TableOperations operations) {
        this.journal = journal;
        this.table = journal.table();
        this.operations = operations;
    }

    /** The next change's place in the order. Its time leaves a tick between changes, which a roll-back uses. */
    static ImmutableChange.Builder after(Head head, Instant now) {
        return ImmutableChange.builder()
                .sequence(head.sequence() + 1)
                .timeMillis(Math.max(now.toEpochMilli(), head.timeMillis() + TICK_MILLIS));
    }

    public Change of(Plan plan, Head head, Instant now) throws IOException {
        boolean folders = operations.placement() == TableOperations.Placement.FOLDERS;
        ImmutableChange.Builder change = after(head, now)
                .loadId(plan.loadId())
                .source(Journal.stagingPath(plan.attempt()))
                .schema(head.admit(plan.schema()))
                .base(plan.base())
                .days(plan.schema().merged() ? Days.after(journal, head, plan) : null)
                .files(plan.files().stream()
                        .filter(file -> file.role() == TableRole.MAIN)
                        .collect(toList()))
                .appended(plan.appends() ? plan.loadedInputs() : Collections.emptyList())
                .replaced(plan.scopes());
        for (String scope : plan.scopes()) {
            change.addClaims(TableRole.MAIN.target(scope));
            if (folders) {
                change.addAllRemovals(occupants(scope));
            }
        }
        List<DataFile> superseded =
                new EarlierAttempts(journal, operations, plan.loadId()).takeBack(plan, head, change);
        for (Addition addition : additions(plan)) {
            change.addAdditions(addition).addClaims(addition.target());
        }
        if (operations.placement() == TableOperations.Placement.SERVER) {
            return change.addClaims(TableRole.MAIN.target("")).build();
        }
        List<PartitionEffect> effects = effects(plan, superseded);
        refuseElsewhere(plan, effects, head);
        Change resolved = change.partitions(effects).build();
        operations.check(resolved);
        return resolved;
    }

    /** An unpartitioned table's folder also holds the journal, so its files go one by one. */
    private List<String> occupants(String scope) throws IOException {
        if (scope.isEmpty()) {
            return table.listVisible().stream()
                    .map(entry -> TableRole.MAIN.target(entry.name()))
                    .collect(toList());
        }
        return table.child(scope).exists()
                ? Collections.singletonList(TableRole.MAIN.target(scope))
                : Collections.emptyList();
    }

    /** A scope comes in with one rename, so that readers never see half of it. */
    private List<Addition> additions(Plan plan) {
        Map<String, Map<String, Long>> sizes = new TreeMap<>();
        for (DataFile file : plan.files()) {
            boolean main = file.role() == TableRole.MAIN;
            if (main && operations.placement() == TableOperations.Placement.SERVER) {
                continue;
            }
            int depth = plan.schema().merged() ? plan.schema().partitionedBy().size() : plan.dropDepth();
            boolean wholeScope = main && depth > 0 && operations.placement() == TableOperations.Placement.FOLDERS;
            String target =
                    wholeScope ? TableRole.MAIN.target(Partitions.prefix(file.partition(), depth)) : file.target();
            sizes.computeIfAbsent(target, unused -> new TreeMap<>())
                    .put(file.target().substring(target.length()), file.size());
        }
        List<Addition> additions = new ArrayList<>();
        sizes.forEach((target, files) -> additions.add(ImmutableAddition.of(Plan.stagedPath(target), target, files)));
        return additions;
    }

    private List<PartitionEffect> effects(Plan plan, List<DataFile> superseded) throws IOException {
        Map<String, Long> rows = new TreeMap<>();
        plan.files().stream()
                .filter(file -> file.role() == TableRole.MAIN)
                .forEach(file -> rows.merge(file.partition(), file.rows(), Long::sum));
        Set<String> existing =
                operations.partitionsWithin(plan.appends() ? rows.keySet() : plan.scopes(), plan.schema());
        Set<String> losing = superseded.stream().map(DataFile::partition).collect(toSet());
        Set<String> paths = new TreeSet<>(rows.keySet());
        paths.addAll(existing);
        paths.addAll(losing);
        List<PartitionEffect> effects = new ArrayList<>();
        for (String path : paths) {
            String kept =
                    plan.appends() && !losing.contains(path) ? PartitionEffect.APPENDED : PartitionEffect.REPLACED;
            String action = !rows.containsKey(path)
                    ? PartitionEffect.DROPPED
                    : existing.contains(path) ? kept : PartitionEffect.CREATED;
            effects.add(ImmutablePartitionEffect.of(path, action, rows.getOrDefault(path, 0L)));
        }
        return effects;
    }

    private static void refuseElsewhere(Plan plan, List<PartitionEffect> effects, Head head) {
        Set<String> paths = effects.stream().map(PartitionEffect::path).collect(toSet());
        head.elsewhere()
                .forEach((catalog, partitions) -> partitions.stream()
                        .filter(partition -> paths.contains(partition) || Partitions.within(partition, plan.scopes()))
                        .findFirst()
                        .ifPresent(partition -> {
                            throw elsewhere(catalog, partition);
                        }));
    }

    public static TarucaException elsewhere(CatalogKind catalog, String partition) {
        return new TarucaException(
                ErrorCode.PARTITION_ELSEWHERE,
                catalog + " keeps the partition " + partition + " outside the table's folder.",
                "Drop that partition from the catalog or point it at the table's folder, run "
                        + StepName.metadata(catalog) + ", and load again.");
    }
}
