package io.taruca.step;

import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.fs.Location;
import io.taruca.journal.InputRecord;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.StepName;
import io.taruca.table.CatalogKind;
import io.taruca.table.Partitions;
import io.taruca.table.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that downstream coordinators wait on: one for each value that a load gives the {@code marker} path. */
final class Markers {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    private Markers() {}

    static void check(Table table, Config config) {
        String template = config.stated(Key.MARKER).orElse("");
        for (Matcher name = PLACEHOLDER.matcher(template); name.find(); ) {
            if (!table.inputShape().partitionedBy().contains(Texts.lower(name.group(1)))) {
                config.problem(Key.MARKER, "names {" + name.group(1) + "}, which is no partition column");
            }
        }
        if (template.startsWith(table.location() + "/") && !template.startsWith(table.location() + "/_")) {
            config.problem(Key.MARKER, "lies among the table's data folders; put it outside " + table.location());
        }
    }

    /** The folder that all of them are beneath, if there are any. */
    static List<Location> fixedFolder(Context context) throws IOException {
        Optional<String> template = context.settings().config().stated(Key.MARKER);
        return template.isPresent()
                ? Collections.singletonList(context.site()
                        .disks()
                        .locateOnCluster(template.get().replaceFirst("\\{.*", "x"))
                        .parent())
                : Collections.emptyList();
    }

    /** Writes them once the load is published and every catalog that is on has it. */
    static void writeIfComplete(Context context) throws IOException {
        Optional<LoadRecord> record = context.journal().record(context.loadId());
        if (!record.isPresent()
                || !context.settings().config().stated(Key.MARKER).isPresent()) {
            return;
        }
        for (CatalogKind kind : CatalogKind.values()) {
            if (context.registers(kind) && !record.get().is(StepName.metadata(kind), LoadRecord.DONE)) {
                return;
            }
        }
        // The load that had a skipped file may have died before its own markers.
        Set<String> loads = new TreeSet<>(Collections.singleton(context.loadId()));
        record.get().inputs().stream()
                .map(InputRecord::alreadyLoadedBy)
                .filter(Objects::nonNull)
                .forEach(loads::add);
        for (String id : loads) {
            Optional<LoadRecord> published =
                    context.journal().record(id).filter(load -> load.stage() == LoadRecord.Stage.PUBLISHED);
            for (Location marker :
                    published.isPresent() ? locations(context, published.get()) : Collections.<Location>emptyList()) {
                write(marker, id);
            }
        }
    }

    private static void write(Location marker, String loadId) {
        try {
            marker.replaceText(loadId + "\n");
        } catch (IOException e) {
            throw TarucaException.from(e)
                    .withEffect("The rows are in the table, but the marker " + marker + " is missing.");
        }
    }

    /** An undone load no longer vouches for its partitions. */
    static void remove(Context context, LoadRecord load) throws IOException {
        for (Location marker : locations(context, load)) {
            if (marker.exists() && marker.readText().trim().equals(load.loadId())) {
                marker.delete();
            }
        }
    }

    private static List<Location> locations(Context context, LoadRecord load) throws IOException {
        String template = context.settings().config().stated(Key.MARKER).orElse("");
        Set<String> paths = new TreeSet<>();
        if (!template.isEmpty() && !PLACEHOLDER.matcher(template).find()) {
            paths.add(template);
        }
        for (PartitionEffect partition : load.partitions()) {
            if (partition.rows() > 0 && !template.isEmpty()) {
                paths.add(expand(
                        template, context.table().inputShape().partitionedBy(), Partitions.folders(partition.path())));
            }
        }
        List<Location> locations = new ArrayList<>();
        for (String path : paths) {
            locations.add(context.site().disks().locateOnCluster(path));
        }
        return locations;
    }

    /** Values stay escaped as in their folders, and one of dots alone cannot lead to another folder. */
    private static String expand(String template, List<String> columns, List<String> folders) {
        StringBuilder path = new StringBuilder();
        int copied = 0;
        for (Matcher name = PLACEHOLDER.matcher(template); name.find(); copied = name.end()) {
            String folder = folders.get(columns.indexOf(Texts.lower(name.group(1))));
            String value = folder.substring(folder.indexOf('=') + 1);
            path.append(template, copied, name.start())
                    .append(value.matches("\\.+") ? value.replace(".", "%2E") : value);
        }
        return path.append(template, copied, template.length()).toString();
    }
}
