package io.taruca.step;

import static java.util.stream.Collectors.toList;

import io.taruca.check.ColumnRules;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.Host;
import io.taruca.history.AppendedFiles;
import io.taruca.io.AtomicFileIO;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.read.InputFile;
import io.taruca.read.InputSearch;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.immutables.value.Value;

/**
 * One load, as its steps see it: its id, input, definition and log. Through {@link #table} and {@link #services} it leads
 * to what outlasts the load. One thread uses it at a time, and closes it. Other threads may run other contexts meanwhile.
 */
public final class Context implements Closeable {
    private static final Pattern LOAD_ID = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._@-]{0,149}");

    /** What the caller of a step decides. */
    @Value.Immutable
    @ValueStyle
    public abstract static class Request {
        public abstract Config config();

        /** A new one is made up if there is none. */
        public abstract Optional<String> loadId();

        /** Files, folders or globs. Only validation needs them. */
        public abstract List<String> inputs();

        public abstract Log log();

        @Value.Default
        public Host host() {
            return Host.local();
        }

        /** Whether the log may quote a row's values. */
        @Value.Default
        public boolean showsValues() {
            return !host().launcher();
        }

        @Value.Default
        public Clock clock() {
            return Clock.systemUTC();
        }

        @Value.Default
        public String user() {
            return System.getProperty("user.name");
        }

        /** See {@link FileSystems#FileSystems(Map, UnaryOperator)}. */
        @Value.Default
        public UnaryOperator<AtomicFileIO> ioDecorator() {
            return UnaryOperator.identity();
        }
    }

    private final Request request;
    private final String loadId;
    private final Settings settings;
    private final TableDefinition definition;
    private final Services services;
    private final OpenTable table;
    private final RunLog log;
    private List<String> inputNames;

    /** Reads and checks the whole configuration. */
    public Context(Request request) throws IOException {
        this.request = request;
        this.log = new RunLog(request.log(), request.showsValues());

        this.inputNames = request.inputs();
        Config config = request.config();
        settings = new Settings(config);
        definition = DefinitionReader.read(settings);
        ColumnRules.check(definition, config);
        if (request.host().launcher()
                && !definition.location().startsWith("/")
                && !FileSystems.hasScheme(definition.location())) {
            config.problem(Key.WAREHOUSE, "must be an absolute path or a URI under Oozie");
        }
        Markers.check(definition, config);
        config.check();
        loadId = request.loadId().orElseGet(() -> newLoadId(request.clock()));
        if (!LOAD_ID.matcher(loadId).matches()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    Texts.quote(loadId) + " is no load id.",
                    "Use up to 150 ASCII letters, digits, dots, dashes, underscores or @.");
        }
        services =
                new Services(settings, request.host(), new FileSystems(settings.hadoop(), request.ioDecorator()), log);
        table = new OpenTable(definition, settings, services, request.clock(), log);
    }

    private Context(Context other, String loadId, Settings settings, TableDefinition definition) {
        this.request = other.request;
        this.loadId = loadId;
        this.settings = settings;
        this.definition = definition;
        this.services = other.services;
        this.table = other.table;
        this.log = other.log;
        this.inputNames = other.inputNames;
    }

    /** The same run, on behalf of another load. */
    public Context forLoad(String otherId) {
        return new Context(this, otherId, settings, definition);
    }

    /** The same run, with the settings that a load was validated with. */
    Context withLoadSettings(Map<String, String> validated) {
        Config config = settings.config().withLoadSettings(validated);
        Settings earlier = new Settings(config);
        TableDefinition asValidated = DefinitionReader.read(earlier);
        ColumnRules.check(asValidated, config);
        config.check();
        return new Context(this, loadId, earlier, asValidated);
    }

    /**
     * A coordinator gives each rerun of a day a new workflow. Where loads append, all of them act as the first one's
     * load, so that a corrected file replaces that day's rows. Where rows have keys, they do so until another load follows.
     * A query would be skipped under that id, although its tables may have changed. */
    public Context forScheduledRun(String runId) throws IOException {
        if (definition.dropDepth() > 0 || definition.loadsQueries()) {
            return this;
        }
        return forLoad(table.locked(held -> {
            String first = held.firstLoadOf(runId, loadId);
            if (definition.appends() || first.equals(loadId)) {
                return first;
            }
            // Decided once, for all the nodes of this workflow.
            return held.firstLoadOf(runId + "/" + loadId, Reruns.canBeCorrected(forLoad(first), held) ? first : loadId);
        }));
    }

    private static String newLoadId(Clock clock) {
        return DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
                        .withZone(ZoneOffset.UTC)
                        .format(clock.instant())
                + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public String loadId() {
        return loadId;
    }

    public Settings settings() {
        return settings;
    }

    public TableDefinition definition() {
        return definition;
    }

    public OpenTable table() {
        return table;
    }

    public Services services() {
        return services;
    }

    public Journal journal() {
        return table.journal();
    }

    public Log log() {
        return log;
    }

    RunLog runLog() {
        return log;
    }

    /** What this run has warned of, without any row's values. */
    public Set<String> warnings() {
        return log.warnings();
    }

    Instant now() {
        return request.clock().instant();
    }

    /** A launcher has no local files, so there a plain path is on the cluster. */
    List<InputFile> inputFiles() throws IOException {
        if (request.inputs().isEmpty()) {
            throw new TarucaException(ErrorCode.USAGE, "no input is given.", "Name a file, a folder or a glob.");
        }
        List<Location> inputs = new ArrayList<>();
        for (String input : request.inputs()) {
            inputs.add(
                    request.host().launcher()
                            ? services.fileSystems().locateOnCluster(input)
                            : services.fileSystems().locate(input));
        }
        List<InputFile> files = InputSearch.find(inputs, definition, log);
        inputNames = files.stream().map(file -> file.location().uri()).collect(toList());
        return files;
    }

    /** The input's files once they have been found, and until then the input as it was given. */
    List<String> inputNames() {
        return inputNames;
    }

    AppendedFiles appendedFiles() {
        return new AppendedFiles(
                journal(), table.operations(definition.schema()), services.fileSystems(), definition, loadId);
    }

    LoadRecord newRecord(String id, Instant start) {
        return LoadRecord.start(id, request.user(), start);
    }

    public LoadRecord record() throws IOException {
        Optional<LoadRecord> record = journal().exists() ? journal().record(loadId) : Optional.empty();
        return record.orElseThrow(() -> new TarucaException(
                ErrorCode.LOAD_UNKNOWN,
                definition.qualifiedName() + " at " + table.location() + " has no load " + loadId + ".",
                "Check the id with 'taruca history', or run validate-partitions first."));
    }

    /** The changes of this load that stand, by which a caller can tell later whether a run has stored anything. */
    public List<Long> published() throws IOException {
        return journal().exists()
                ? journal().record(loadId).map(LoadRecord::sequences).orElse(Collections.emptyList())
                : Collections.emptyList();
    }

    /** The load's record as the outcome of a run before which it had {@link #published} {@code before}. */
    public LoadRecord outcome(List<Long> before) throws IOException {
        LoadRecord record = log.addTo(record());
        return record.stage() == LoadRecord.Stage.PUBLISHED
                        && record.sequences().equals(before)
                ? record.asSkipped()
                : record;
    }

    @Override
    public void close() throws IOException {
        services.close();
    }
}
