package io.taruca.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ValueStyle;
import io.taruca.data.Field;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.table.PartitionFolders;
import io.taruca.table.Registration;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.immutables.value.Value;

/** Compares a table's partition folders with a catalog's list, and sends the difference. */
public final class CatalogPartitions {
    /** Hive 4 fails on a thousand in one statement. */
    private static final int BATCH = 100;

    private final TableEntries entries;
    private final Location table;
    private final List<Field> fields;
    private final PartitionFolders folders;

    @Value.Immutable(builder = false)
    @ValueStyle
    public interface Outcome {
        @Value.Parameter
        int added();

        @Value.Parameter
        int dropped();

        /** Left alone, since the catalog keeps them outside the table's folder. */
        @Value.Parameter
        Set<String> elsewhere();
    }

    CatalogPartitions(TableEntries entries, TableHandle handle, Registration wanted) {
        this.entries = entries;
        this.table = handle.location();
        this.fields = wanted.partitionColumns();
        this.folders = new PartitionFolders(table, fields);
    }

    /** As the catalog spells them, by their canonical paths. */
    private Map<String, String> registered() throws IOException {
        Map<String, String> found = new TreeMap<>();
        for (String spelt : entries.partitions()) {
            Partitions.canonicalPath(fields, spelt).ifPresent(path -> found.put(path, spelt));
        }
        return found;
    }

    Set<String> elsewhere() throws IOException {
        Set<String> found = new TreeSet<>();
        if (!fields.isEmpty()) {
            Map<String, String> registered = registered();
            entries.expect(registered.values());
            for (Map.Entry<String, String> partition : registered.entrySet()) {
                if (!entries.locationOf(partition.getValue()).within(table).isPresent()) {
                    found.add(partition.getKey());
                }
            }
        }
        return found;
    }

    /** The files of {@code changed} are new to the catalog. The locations of {@code doubtful} are checked too. */
    Outcome reconcile(Set<String> changed, Set<String> doubtful, Stamp stamp) throws IOException {
        Set<String> elsewhere = new TreeSet<>();
        if (fields.isEmpty()) {
            return ImmutableOutcome.of(0, 0, elsewhere);
        }
        Map<String, String> onDisk = folders.all();
        Map<String, String> registered = registered();
        Set<String> suspects = new TreeSet<>(registered.keySet());
        suspects.removeIf(path -> onDisk.containsKey(path) && !changed.contains(path) && !doubtful.contains(path));
        entries.expect(suspects.stream().map(registered::get).collect(toList()));
        List<String> stale = new ArrayList<>();
        Map<String, Location> refilled = new TreeMap<>();
        for (String path : suspects) {
            String spelt = requireNonNull(registered.get(path));
            String folder = onDisk.get(path);
            CatalogPath location = entries.locationOf(spelt);
            if (folder != null && location.is(table.child(folder))) {
                if (changed.contains(path)) {
                    refilled.put(spelt, table.child(folder));
                }
                continue;
            }
            // A partition may have been given a folder of any name inside the table's.
            Optional<String> inside = location.within(table);
            if (inside.isPresent() && (folder != null || !folders.hasData(inside.get()))) {
                stale.add(spelt);
            } else {
                elsewhere.add(path);
            }
        }
        stale.addAll(entries.refresh(refilled, stamp));
        for (List<String> batch : batches(stale)) {
            entries.dropPartitions(batch);
        }
        // Spark finds what to drop by a pattern, in which a dot matches any letter, so the list is read again.
        Set<String> remaining =
                stale.isEmpty() ? registered.keySet() : registered().keySet();
        Map<String, Location> missing = new TreeMap<>();
        for (Map.Entry<String, String> folder : onDisk.entrySet()) {
            if (!remaining.contains(folder.getKey()) && folders.hasData(folder.getValue())) {
                missing.put(folder.getKey(), table.child(folder.getValue()));
            }
        }
        for (List<Map.Entry<String, Location>> batch : batches(new ArrayList<>(missing.entrySet()))) {
            entries.addPartitions(batch, stamp);
        }
        return ImmutableOutcome.of(missing.size(), stale.size(), elsewhere);
    }

    public static <T> List<List<T>> batches(List<T> all) {
        List<List<T>> batches = new ArrayList<>();
        for (int start = 0; start < all.size(); start += BATCH) {
            batches.add(all.subList(start, Math.min(all.size(), start + BATCH)));
        }
        return batches;
    }
}
