package io.taruca.step;

import static java.util.stream.Collectors.toList;

import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.data.Partitions;
import io.taruca.definition.Column;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.history.Lineage;
import io.taruca.history.MarkerFiles;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.ImmutableChange;
import io.taruca.journal.ImmutableMarkerEdit;
import io.taruca.journal.InputRecord;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.MarkerEdit;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.Plan;
import io.taruca.journal.StepName;
import io.taruca.journal.TableLock;
import io.taruca.maintain.Rewrite;
import io.taruca.read.InputFile;
import io.taruca.table.Presence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** The files that downstream coordinators wait on: one for each value that a load gives the {@code marker} path. */
final class Markers {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{([^{}]*)}");

    private Markers() {}

    private static String template(Context context) {
        return context.definition().marker().orElse("");
    }

    static void check(TableDefinition table, Config config) {
        String template = table.marker().orElse("");
        for (Matcher name = PLACEHOLDER.matcher(template); name.find(); ) {
            if (!name.group().equals(DefinitionReader.DAY)
                    && !table.inputSchema().partitionedBy().contains(Texts.lower(name.group(1)))) {
                config.problem(Key.MARKER, "names {" + name.group(1) + "}, which is no partition column");
            }
        }
        if (template.startsWith(table.location() + "/") && !template.startsWith(table.location() + "/_")) {
            config.problem(Key.MARKER, "lies among the table's data folders; put it outside " + table.location());
        }
    }

    /** A partition column named day goes before the load's. */
    static boolean needDay(Context context) {
        return template(context).contains(DefinitionReader.DAY)
                && !context.definition().inputSchema().partitionedBy().contains("day");
    }

    /** The folder that all of them are beneath, if there are any. */
    static List<Location> fixedFolder(Context context) throws IOException {
        return template(context).isEmpty()
                ? Collections.emptyList()
                : Collections.singletonList(context.services()
                        .fileSystems()
                        .locateOnCluster(template(context).replaceFirst("\\{.*", "x"))
                        .parent());
    }

    /** A load withdraws the markers of what it drops, and gets one for each partition in which it has rows. */
    static Change addTo(Change change, Plan plan, Context context, TableLock lock) throws IOException {
        if (template(context).isEmpty()) {
            return change;
        }
        Set<String> reached = new TreeSet<>(withRows(change.partitions()));
        if (plan.schema().merged()) {
            reached.addAll(plan.reached());
        }
        if (plan.emptyDelivery()) {
            reached.addAll(namedWithoutRows(plan, context));
        }
        Set<String> written = uris(context, reached, plan.day());
        List<String> dropped = change.partitions().stream()
                .filter(PartitionEffect::drops)
                .map(PartitionEffect::path)
                .collect(toList());
        Set<String> withdrawn = dropped.isEmpty() ? Collections.emptySet() : uris(context, dropped, plan.day());
        Set<String> touched = new TreeSet<>(written);
        touched.addAll(withdrawn);
        ImmutableMarkerEdit.Builder edit = edit(context)
                .withdrawn(withdrawn)
                .earlier(new MarkerFiles(lock, context.services().fileSystems()).contents(touched));
        written.forEach(uri -> edit.putWritten(uri, change.loadId()));
        return ImmutableChange.copyOf(change).withMarkerEdit(edit.build());
    }

    /**
     * Maintenance brings no rows, so it writes no marker of its own. Those of its partitions are away while files move,
     * and come back as they were unless no partition is left beneath them.
     */
    static Change addToMaintenance(ImmutableChange change, Rewrite rewrite, Context context, TableLock lock)
            throws IOException {
        if (template(context).isEmpty() || change.partitions().isEmpty()) {
            return change;
        }
        Map<String, String> earlier = new MarkerFiles(lock, context.services().fileSystems())
                .contents(uris(
                        context,
                        change.partitions().stream().map(PartitionEffect::path).collect(toList()),
                        null));
        Map<String, String> back = new HashMap<>(earlier);
        back.keySet().retainAll(uris(context, rewrite.remainingPartitions(), null));
        return change.withMarkerEdit(edit(context)
                .withdrawn(earlier.keySet())
                .earlier(earlier)
                .written(back)
                .build());
    }

    /** The partitions that constants and the inputs' paths name, as far as the marker needs them. */
    private static Set<String> namedWithoutRows(Plan plan, Context context) throws IOException {
        TableDefinition table = context.definition();
        List<Map<String, String>> given = new ArrayList<>();
        for (InputRecord input : plan.loadedInputs()) {
            given.add(input.file(context.services().fileSystems()).givenValues(table));
        }
        Map<String, String> constants = new HashMap<>();
        for (Column column : table.partitionColumns()) {
            column.constant()
                    .filter(unused -> !column.awaitsDay())
                    .ifPresent(text -> constants.put(column.name(), InputFile.oneSpelling(column, table, text)));
        }
        given.add(constants);
        Set<String> paths = new TreeSet<>();
        for (Map<String, String> values : given) {
            StringJoiner path = new StringJoiner("/");
            boolean named = true;
            for (Column column : table.partitionColumns()) {
                String blank = Partitions.folder(column.name(), "");
                Optional<String> folder = Partitions.canonicalFolder(
                        column.field(),
                        Partitions.folder(
                                column.name(),
                                column.expression().isPresent() ? "" : values.getOrDefault(column.name(), "")));
                named &= folder.isPresent() || !Texts.lower(template(context)).contains("{" + column.name() + "}");
                path.add(folder.orElse(blank));
            }
            if (named) {
                paths.add(path.toString());
            }
        }
        return paths;
    }

    /** An undo withdraws the load's markers and brings the earlier ones back, unless another load has written since. */
    static @Nullable MarkerEdit toUndo(Change original, Context context, TableLock lock) throws IOException {
        MarkerEdit done = original.markerEdit();
        Map<String, String> earlier = done == null ? Collections.emptyMap() : done.earlier();
        Set<String> touched =
                uris(context, withRows(original.partitions()), context.record().day());
        touched.addAll(earlier.keySet());
        touched.addAll(done == null ? Collections.emptySet() : done.written().keySet());
        if (touched.isEmpty()) {
            return null;
        }
        Map<String, String> now = new MarkerFiles(lock, context.services().fileSystems()).contents(touched);
        ImmutableMarkerEdit.Builder edit = edit(context).earlier(now);
        for (String uri : touched) {
            String before = earlier.get(uri);
            if (now.getOrDefault(uri, original.loadId()).equals(original.loadId())) {
                edit.addWithdrawn(uri);
                if (before != null && !isUndone(before, context)) {
                    edit.putWritten(uri, before);
                }
            }
        }
        return edit.build();
    }

    /** {@code content} is a load's id, unless another tool wrote the marker. */
    private static boolean isUndone(String content, Context context) throws IOException {
        return content.matches("[\\w.@-]{1,150}")
                && context.journal()
                        .record(content)
                        .filter(load -> load.sequences().isEmpty())
                        .isPresent();
    }

    private static ImmutableMarkerEdit.Builder edit(Context context) {
        return ImmutableMarkerEdit.builder()
                .awaited(Arrays.stream(CatalogKind.values())
                        .filter(context.definition()::registers)
                        .collect(toList()));
    }

    /** After a change, of which {@code done} tells an operator if this fails. */
    static void writeDue(Context context, TableLock lock, String done) {
        try {
            writeDue(context, lock);
        } catch (IOException e) {
            throw TarucaException.from(e).withEffect(done + ", but a marker may be missing.");
        }
    }

    /** Writes every load's markers that are due, and those that this load lacks although it is complete. */
    static void writeDue(Context context, TableLock lock) throws IOException {
        MarkerFiles files = new MarkerFiles(lock, context.services().fileSystems());
        files.writeDue();
        Optional<LoadRecord> own = template(context).isEmpty()
                ? Optional.empty()
                : context.journal().record(context.loadId());
        if (!own.isPresent()
                || own.get().maintenance() != null
                || Arrays.stream(CatalogKind.values())
                        .anyMatch(kind -> context.definition().registers(kind)
                                && !own.get().is(StepName.metadata(kind), LoadRecord.DONE))) {
            return;
        }
        // A skipped file's markers are those of the load that has it.
        Set<String> loads = new TreeSet<>(Collections.singleton(context.loadId()));
        own.get().inputs().stream()
                .map(InputRecord::alreadyLoadedBy)
                .filter(Objects::nonNull)
                .forEach(loads::add);
        for (String id : loads) {
            List<Change> attempts = context.journal().attemptsOf(id);
            if (!attempts.isEmpty()
                    && (!id.equals(context.loadId()) || own.get().stage() == LoadRecord.Stage.PUBLISHED)) {
                writeMissing(attempts.get(attempts.size() - 1), own.get().day(), files, context);
            }
        }
    }

    private static void writeMissing(Change change, @Nullable String day, MarkerFiles files, Context context)
            throws IOException {
        Set<String> missing = files.missing(uris(context, withRows(change.partitions()), day));
        if (!missing.isEmpty()
                && new Lineage(context.journal())
                                .presenceOf(change, context.table().operations(change.schema()))
                        == Presence.THERE) {
            for (String uri : missing) {
                files.write(uri, change.loadId());
            }
        }
    }

    /** Among them is one that only loses a file, and so counts no new rows. */
    private static List<String> withRows(List<PartitionEffect> partitions) {
        return partitions.stream()
                .filter(partition -> !partition.action().equals(PartitionEffect.DROPPED))
                .map(PartitionEffect::path)
                .collect(toList());
    }

    private static Set<String> uris(Context context, Collection<String> partitions, @Nullable String day)
            throws IOException {
        Set<String> uris = new TreeSet<>();
        if (template(context).isEmpty() || (needDay(context) && day == null)) {
            return uris;
        }
        String template = needDay(context) ? template(context).replace(DefinitionReader.DAY, day) : template(context);
        Set<String> paths = new TreeSet<>();
        if (!PLACEHOLDER.matcher(template).find()) {
            paths.add(template);
        }
        partitions.forEach(path -> paths.add(
                expand(template, context.definition().inputSchema().partitionedBy(), Partitions.folders(path))));
        for (String path : paths) {
            uris.add(context.services().fileSystems().locateOnCluster(path).uri());
        }
        return uris;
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
