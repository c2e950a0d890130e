package io.taruca.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ValueStyle;
import io.taruca.fs.Location;
import io.taruca.journal.PartitionEffect;
import io.taruca.storage.PartitionFolders;
import io.taruca.storage.Site;
import io.taruca.table.Field;
import io.taruca.table.Partitions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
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
    /** Where a partition's location costs a statement, only so many of a load's own are looked up. */
    private static final int LOCATIONS_CHECKED = 20;

    private final Catalog catalog;
    private final Site site;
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

    CatalogPartitions(Catalog catalog, Site site, List<Field> fields) {
        this.catalog = catalog;
        this.site = site;
        this.table = site.location();
        this.fields = fields;
        this.folders = new PartitionFolders(table, fields);
    }

    /** As the catalog spells them, by their canonical paths. */
    private Map<String, String> registered() throws IOException {
        Map<String, String> found = new TreeMap<>();
        for (List<String> row : catalog.run("SHOW PARTITIONS " + Sql.table(site))) {
            Partitions.canonicalPath(fields, row.get(0)).ifPresent(path -> found.put(path, row.get(0)));
        }
        return found;
    }

    Set<String> elsewhere() throws IOException {
        Set<String> found = new TreeSet<>();
        if (!fields.isEmpty()) {
            Map<String, String> onDisk = folders.all();
            Map<String, String> registered = registered();
            PartitionLocations locations =
                    new PartitionLocations(catalog, site, fields, registered.size(), registered.size());
            int budget = locations.affordable(LOCATIONS_CHECKED * 10);
            for (Map.Entry<String, String> partition : registered.entrySet()) {
                if ((!onDisk.containsKey(partition.getKey()) || budget-- > 0)
                        && !locations.of(partition.getValue()).within(table).isPresent()) {
                    found.add(partition.getKey());
                }
            }
        }
        return found;
    }

    Outcome reconcile(List<PartitionEffect> loaded) throws IOException {
        Set<String> elsewhere = new TreeSet<>();
        if (fields.isEmpty()) {
            return ImmutableOutcome.of(0, 0, elsewhere);
        }
        Map<String, String> onDisk = folders.all();
        Map<String, String> registered = registered();
        List<String> known = loaded.stream()
                .filter(effect -> registered.containsKey(effect.path()) && onDisk.containsKey(effect.path()))
                .sorted(Comparator.comparing(effect -> !effect.action().equals(PartitionEffect.CREATED)))
                .map(PartitionEffect::path)
                .collect(toList());
        Set<String> suspects = new TreeSet<>(registered.keySet());
        suspects.removeIf(onDisk::containsKey);
        PartitionLocations locations =
                new PartitionLocations(catalog, site, fields, suspects.size() + known.size(), registered.size());
        known.stream().limit(locations.affordable(LOCATIONS_CHECKED)).forEach(suspects::add);
        List<String> stale = new ArrayList<>();
        for (String path : suspects) {
            String spelt = requireNonNull(registered.get(path));
            String folder = onDisk.get(path);
            CatalogPath location = locations.of(spelt);
            if (folder != null && location.is(table.child(folder))) {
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
        send(
                "DROP IF EXISTS",
                ", ",
                stale.stream().map(path -> Sql.partition(fields, path)).collect(toList()));
        // Spark finds what to drop by a pattern, in which a dot matches any letter, so the list is read again.
        Set<String> remaining =
                stale.isEmpty() ? registered.keySet() : registered().keySet();
        List<String> missing = new ArrayList<>();
        for (Map.Entry<String, String> folder : onDisk.entrySet()) {
            if (!remaining.contains(folder.getKey()) && folders.hasData(folder.getValue())) {
                missing.add(Sql.partition(fields, folder.getKey()) + " LOCATION "
                        + Sql.literal(table.child(folder.getValue()).uri()));
            }
        }
        send("ADD IF NOT EXISTS", " ", missing);
        return ImmutableOutcome.of(missing.size(), stale.size(), elsewhere);
    }

    private void send(String verb, String separator, List<String> partitions) throws IOException {
        for (int start = 0; start < partitions.size(); start += BATCH) {
            catalog.run("ALTER TABLE " + Sql.table(site) + " " + verb + " "
                    + String.join(separator, partitions.subList(start, Math.min(partitions.size(), start + BATCH))));
        }
    }
}
