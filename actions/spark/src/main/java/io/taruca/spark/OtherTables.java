package io.taruca.spark;

import static java.util.Objects.requireNonNull;

import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.Sql;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import io.taruca.history.CatalogProgress;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.journal.TableLock;
import io.taruca.publish.Publisher;
import io.taruca.table.ImmutableTableHandle;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import scala.Option;

/** Lets rules and queries read other tables of Taruca's only while those are whole, and in Spark's catalog as they are on disk. */
final class OtherTables {
    private static final Pattern TABLE_NAME =
            Pattern.compile("`?(\\w+)`?\\.`?(\\w+)|\\b(?:from|join|table)\\s+`?+(\\w++)`?+(?!\\.)");
    private static final int MOST_TRIES = 3;

    private final Spark spark;
    private final Settings settings;
    private final FileSystems fileSystems;
    private final Log log;
    private final Optional<TableLock> held;
    private final Map<String, List<String>> keys = new HashMap<>();

    /** {@code held} is the lock that the load has already. Its rules may name its own table. */
    OtherTables(Spark spark, Settings settings, FileSystems fileSystems, Optional<TableLock> held, Log log) {
        this.held = held;
        this.spark = spark;
        this.settings = settings;
        this.fileSystems = fileSystems;
        this.log = log;
    }

    interface Reading<T> {
        T run() throws IOException;
    }

    /** Runs {@code reading}, and again if a table that {@code sql} names has changed meanwhile. */
    <T> T read(String sql, Reading<T> reading) throws IOException {
        List<TableHandle> handles = namedBy(sql);
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            List<Long> before = new ArrayList<>();
            for (TableHandle handle : handles) {
                before.add(makeWhole(handle));
            }
            try {
                T result = reading.run();
                if (unchanged(handles, before)) {
                    return result;
                }
            } catch (TarucaException e) {
                if (unchanged(handles, before)) {
                    throw e;
                }
            }
        }
        throw new TarucaException(
                ErrorCode.WRITE_CONFLICT,
                "a table that this load reads kept changing meanwhile.",
                "Run the step again when its loads have ended.");
    }

    /** The key of a table that {@link #read} has found to be Taruca's, by its qualified name. Empty for any other. */
    List<String> keyOf(String table) {
        return keys.getOrDefault(table, Collections.emptyList());
    }

    private List<TableHandle> namedBy(String sql) throws IOException {
        Map<String, TableHandle> handles = new TreeMap<>();
        SessionCatalog catalog = spark.sessionWithCatalog().sessionState().catalog();
        for (Matcher name = TABLE_NAME.matcher(Texts.lower(sql)); name.find(); ) {
            String database = name.group(1) == null ? catalog.getCurrentDatabase() : name.group(1);
            String table = name.group(name.group(1) == null ? 3 : 2);
            TableIdentifier id = new TableIdentifier(table, Option.apply(database));
            Option<URI> folder;
            try {
                folder = catalog.databaseExists(database) && catalog.tableExists(id)
                        ? catalog.getTableMetadata(id).storage().locationUri()
                        : Option.empty();
            } catch (Exception e) {
                if (SessionTables.isInAFormatsCatalog(spark.session(), database, table)) {
                    continue;
                }
                throw Spark.failure(SessionTables.explained(e, database + "." + table));
            }
            if (folder.isDefined()) {
                Location location = fileSystems.locate(new Path(folder.get()).toString());
                if (new Journal(location).exists()) {
                    handles.put(
                            location.uri(), ImmutableTableHandle.of(database, table, location, fileSystems, settings));
                }
            }
        }
        return new ArrayList<>(handles.values());
    }

    /** Does what that table's own next steps would, since its load may have died. Returns its sequence number. */
    private long makeWhole(TableHandle handle) throws IOException {
        Journal journal = new Journal(handle.location());
        Head head = journal.head();
        if (journal.pendingChange().isPresent() || new CatalogProgress(journal).lags(head)) {
            Optional<TableLock> own = held.isPresent()
                            && held.get()
                                    .journal()
                                    .table()
                                    .identity()
                                    .equals(handle.location().identity())
                    ? held
                    : Optional.empty();
            try (TableLock taken =
                    own.isPresent() ? null : journal.lock(settings.lockTimeout(), Clock.systemUTC(), log)) {
                TableLock lock = own.isPresent() ? own.get() : requireNonNull(taken);
                Publisher.byRenames(
                                lock,
                                pending -> TableFormat.of(pending.format()).operations(handle),
                                fileSystems,
                                log)
                        .settle();
                head = lock.head();
                TableSchema schema = head.schema();
                if (schema != null) {
                    new CatalogTable(new SparkCatalog(spark, settings.retry()), handle, schema, head.formerSchema())
                            .reconcile(Collections.emptySet(), Collections.emptySet());
                }
            }
        }
        keys.put(
                handle.database() + "." + handle.name(),
                Optional.ofNullable(head.schema()).map(TableSchema::key).orElse(Collections.emptyList()));
        spark.session().catalog().refreshTable(Sql.name(handle.database()) + "." + Sql.name(handle.name()));
        return head.sequence();
    }

    private static boolean unchanged(List<TableHandle> handles, List<Long> before) throws IOException {
        for (int i = 0; i < handles.size(); i++) {
            Journal journal = new Journal(handles.get(i).location());
            if (journal.pendingChange().isPresent() || journal.head().sequence() != before.get(i)) {
                return false;
            }
        }
        return true;
    }
}
