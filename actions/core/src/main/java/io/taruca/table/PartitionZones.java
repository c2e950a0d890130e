package io.taruca.table;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses a change to a partition that is an encryption zone in a plain table. A reload would put a plain folder in its place. */
final class PartitionZones {
    private PartitionZones() {}

    /** It lists each folder above those {@code partitions} once. */
    static void refuse(Location table, Collection<String> partitions) throws IOException {
        Map<String, Set<String>> zones = new HashMap<>();
        for (String partition : partitions) {
            List<String> folders = Partitions.folders(partition);
            for (int depth = 0; depth < folders.size(); depth++) {
                String above = Partitions.prefix(partition, depth);
                Set<String> inside = zones.get(above);
                if (inside == null) {
                    inside = table.child(above).zones();
                    zones.put(above, inside);
                }
                if (inside.contains(folders.get(depth))) {
                    throw new TarucaException(
                            ErrorCode.LOCATION_UNSUPPORTED,
                            table.child(Partitions.prefix(partition, depth + 1))
                                    + " is an encryption zone of its own, and new rows would lie outside it.",
                            "Copy the whole table into one zone, and set " + Key.LOCATION + " to it.");
                }
            }
        }
    }
}
