package io.taruca.step;

import static java.util.stream.Collectors.toList;

import io.taruca.catalog.Catalog;
import io.taruca.check.ColumnRules;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.config.Format;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.Host;
import io.taruca.io.AtomicFileIO;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.TableLock;
import io.taruca.publish.Publisher;
import io.taruca.read.InputFile;
import io.taruca.read.InputSearch;
import io.taruca.spark.Spark;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** What a step works with: one table's configuration, one load, and the services around them. */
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

        @Value.Default
        public Clock clock() {
            return Clock.systemUTC();
        }

        @Value.Default
        public String user() {
            return System.getProperty("user.name");
        }

        /** See {@link FileSystems#Disks(Map, UnaryOperator)}. */
        @Value.Default
        public UnaryOperator<AtomicFileIO> ioDecorator() {
            return UnaryOperator.identity();
        }
    }

    /** Work under the table's lock. */
    interface Locked<T> {
        T run(TableLock lock) throws IOException;
    }

    private final Request request;
    private final String loadId;
    private final Settings settings;
    private final TableDefinition table;
    private final List<ColumnRules> rules;
    private final TableHandle handle;
    private final Journal journal;
    private final Spark spark;
    private final Map<Format, TableOperations> operationsOf;
    private final RunLog log;
    private @Nullable TableLock lock;
    private List<String> inputNames;

    /** Reads and checks the whole configuration. */
    public Context(Request request) throws IOException {
        this.request = request;
        this.log = new RunLog(request.log(), !request.host().launcher());
        this.operationsOf = new EnumMap<>(Format.class);
        this.inputNames = request.inputs();
        Config config = request.config();
        settings = new Settings(config);
        table = DefinitionReader.read(settings);
        rules = ColumnRules.of(table, config);
        if (request.host().launcher()
                && !table.location().startsWith("/")
                && !FileSystems.hasScheme(table.location())) {
            config.problem(Key.WAREHOUSE, "must be an absolute path or a URI under Oozie");
        }
        Markers.check(table, config);
        config.check();
        loadId = request.loadId().orElseGet(() -> newLoadId(request.clock()));
        if (!LOAD_ID.matcher(loadId).matches()) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    Texts.quote(loadId) + " is no load id.",
                    "Use up to 150 ASCII letters, digits, dots, dashes, underscores or @.");
        }
        if (FileSystems.hasScheme(table.location()) && !table.location().matches("(?is)(file|hdfs|viewfs):.*")) {
            throw new TarucaException(
                    ErrorCode.LOCATION_UNSUPPORTED,
                    table.location() + " lacks the atomic renames and the locks that a load needs.",
                    "Put the table on HDFS or on local disk.");
        }
        FileSystems fileSystems = new FileSystems(settings.hadoop(), request.ioDecorator());
        handle = ImmutableTableHandle.of(
                table.database(),
                table.name(),
                fileSystems.locateOnCluster(table.location()),
                fileSystems,
                settings.retry());
        journal = new Journal(handle.location());
        spark = new Spark(settings, fileSystems, request.host(), log);
    }

    private Context(Context other, String loadId, Settings settings) {
        this.request = other.request;
        this.loadId = loadId;
        this.settings = settings;
        this.table = settings == other.settings ? other.table : DefinitionReader.read(settings);
        this.rules = settings == other.settings ? other.rules : ColumnRules.of(table, settings.config());
        this.log = other.log;
        this.operationsOf = other.operationsOf;
        this.inputNames = other.inputNames;
        this.handle = other.handle;
        this.journal = other.journal;
        this.spark = other.spark;
    }

    /** The same run, on behalf of another load. */
    public Context forLoad(String otherId) {
        return new Context(this, otherId, settings);
    }

    /** The same run, with the settings that a load was validated with. It is for use within the present hold of the lock. */
    Context withLoadSettings(Map<String, String> validated) {
        Context again = new Context(this, loadId, new Settings(settings.config().withLoadSettings(validated)));
        again.settings.config().check();
        again.lock = lock;
        return again;
    }

    /**
     * A coordinator gives each rerun of a day a new workflow. Where loads append, all of them act as the first one's
     * load, so that a corrected file replaces that day's rows. Where rows have keys, they do so until another load follows. */
    public Context forScheduledRun(String runId) throws IOException {
        if (table.dropDepth() > 0) {
            return this;
        }
        return forLoad(locked(held -> {
            String first = held.firstLoadOf(runId, loadId);
            if (table.appends() || first.equals(loadId)) {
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

    public TableDefinition table() {
        return table;
    }

    public TableHandle handle() {
        return handle;
    }

    public Journal journal() {
        return journal;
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

    List<ColumnRules> rules() {
        return rules;
    }

    public Spark spark() {
        return spark;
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
                            ? handle.fileSystems().locateOnCluster(input)
                            : handle.fileSystems().locate(input));
        }
        List<InputFile> files = InputSearch.find(inputs, table, log);
        inputNames = files.stream().map(file -> file.location().uri()).collect(toList());
        return files;
    }

    /** The input's files once they have been found, and until then the input as it was given. */
    List<String> inputNames() {
        return inputNames;
    }

    TableOperations operations(TableSchema schema) {
        return operationsOf.computeIfAbsent(
                schema.format(), format -> TableFormat.of(format).operations(handle));
    }

    Publisher publisher(TableLock held) {
        return new Publisher(held, this::operations, handle.fileSystems(), log());
    }

    /** Whether the flags ask for {@code part} in {@code catalog}.  */
    public boolean registers(CatalogKind catalog, TableRole role) {
        Config config = settings.config();
        return config.flag(role.createSwitch()) && config.flag(table.format().flag(catalog, config));
    }

    public boolean registers(CatalogKind catalog) {
        return registers(catalog, TableRole.MAIN)
                || (table.hasSideTables()
                        && (registers(catalog, TableRole.QUALITY) || registers(catalog, TableRole.OLD_VALUES)));
    }

    public Catalog connect(CatalogKind kind) throws IOException {
        return Catalog.connect(kind, settings, handle.fileSystems(), spark);
    }

    /** Takes the table's lock for {@code work}, unless this run holds it already. */
    <T> T locked(Locked<T> work) throws IOException {
        if (lock != null) {
            return work.run(lock);
        }
        // Preparing a load again under the lock may need the catalog, and a metadata step takes the two in this order.
        if (table.readsOtherTables()) {
            spark.awaitCatalogTurn();
        }
        try (TableLock held = journal.lock(settings.lockTimeout(), request.clock(), log())) {
            lock = held;
            try {
                FolderOwner.checkName(journal, table);
                return work.run(held);
            } catch (IOException e) {
                held.checkHeld();
                throw e;
            }
        } finally {
            lock = null;
        }
    }

    Optional<TableLock> heldLock() {
        return Optional.ofNullable(lock);
    }

    LoadRecord newRecord(String id, Instant start) {
        return LoadRecord.start(id, request.user(), start);
    }

    public LoadRecord record() throws IOException {
        Optional<LoadRecord> record = journal.exists() ? journal.record(loadId) : Optional.empty();
        return record.orElseThrow(() -> new TarucaException(
                ErrorCode.LOAD_UNKNOWN,
                table.qualifiedName() + " at " + handle.location() + " has no load " + loadId + ".",
                "Check the id with 'taruca history', or run validate-partitions first."));
    }

    /** The changes of this load that stand, by which a caller can tell later whether a run has stored anything. */
    public List<Long> published() throws IOException {
        return journal.exists()
                ? journal.record(loadId).map(LoadRecord::sequences).orElse(Collections.emptyList())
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
        spark.close();
    }
}
