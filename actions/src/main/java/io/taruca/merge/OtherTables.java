package io.taruca.merge;

import static java.util.Objects.requireNonNull;

import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.SparkCatalog;
import io.taruca.catalog.Sql;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Settings;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.journal.CatalogProgress;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.journal.Publisher;
import io.taruca.journal.Session;
import io.taruca.spark.Spark;
import io.taruca.storage.ImmutableSite;
import io.taruca.storage.Site;
import io.taruca.storage.Storage;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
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

/** Lets rules read other tables of Taruca's only while those are whole, and in Spark's catalog as they are on disk. */
public final class OtherTables {
    private static final Pattern QUALIFIED_NAME = Pattern.compile("`?(\\w+)`?\\.`?(\\w+)");
    private static final int MOST_TRIES = 3;

    private final Spark spark;
    private final Settings settings;
    private final Disks disks;
    private final Log log;
    private final Optional<Session> held;

    /** {@code held} is the lock that the load has already. Its rules may name its own table. */
    public OtherTables(Spark spark, Settings settings, Disks disks, Optional<Session> held, Log log) {
        this.held = held;
        this.spark = spark;
        this.settings = settings;
        this.disks = disks;
        this.log = log;
    }

    interface Reading<T> {
        T run() throws IOException;
    }

    /** Runs {@code reading}, and again if a table that {@code table}'s rules name has changed meanwhile. */
    <T> T read(Table table, Reading<T> reading) throws IOException {
        List<Site> sites = table.readsOtherTables() ? namedBy(table) : Collections.emptyList();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            List<Long> before = new ArrayList<>();
            for (Site site : sites) {
                before.add(makeWhole(site));
            }
            try {
                T result = reading.run();
                if (unchanged(sites, before)) {
                    return result;
                }
            } catch (TarucaException e) {
                if (unchanged(sites, before)) {
                    throw e;
                }
            }
        }
        throw new TarucaException(
                ErrorCode.WRITE_CONFLICT,
                "a table that the rules read kept changing meanwhile.",
                "Run the step again when its loads have ended.");
    }

    private List<Site> namedBy(Table table) throws IOException {
        List<String> texts = new ArrayList<>();
        table.columns().forEach(column -> column.references().ifPresent(texts::add));
        table.rules().forEach(rule -> texts.add(rule.check()));
        Map<String, Site> sites = new TreeMap<>();
        SessionCatalog catalog = spark.sessionWithCatalog().sessionState().catalog();
        for (Matcher name = QUALIFIED_NAME.matcher(Texts.lower(String.join(" ", texts))); name.find(); ) {
            TableIdentifier id = new TableIdentifier(name.group(2), Option.apply(name.group(1)));
            Option<URI> folder;
            try {
                folder = catalog.tableExists(id)
                        ? catalog.getTableMetadata(id).storage().locationUri()
                        : Option.empty();
            } catch (Exception e) {
                throw Spark.failure(e);
            }
            if (folder.isDefined()) {
                Location location = disks.locate(new Path(folder.get()).toString());
                if (new Journal(location).exists()) {
                    sites.put(
                            location.uri(),
                            ImmutableSite.of(name.group(1), name.group(2), location, disks, settings.retry()));
                }
            }
        }
        return new ArrayList<>(sites.values());
    }

    /** Does what that table's own next steps would, since its load may have died. Returns its sequence number. */
    private long makeWhole(Site site) throws IOException {
        Journal journal = new Journal(site.location());
        Head head = journal.head();
        if (journal.pendingChange().isPresent() || new CatalogProgress(journal).lags(head)) {
            Optional<Session> own = held.isPresent()
                            && held.get()
                                    .journal()
                                    .table()
                                    .identity()
                                    .equals(site.location().identity())
                    ? held
                    : Optional.empty();
            try (Session taken =
                    own.isPresent() ? null : journal.lock(settings.lockTimeout(), Clock.systemUTC(), log)) {
                Session session = own.isPresent() ? own.get() : requireNonNull(taken);
                new Publisher(session, pending -> Storage.of(pending.format()).committer(site), disks, log).settle();
                head = session.head();
                Shape shape = head.shape();
                if (shape != null) {
                    new CatalogTable(new SparkCatalog(spark, settings.retry()), site, shape, head.formerShape())
                            .reconcile(Collections.emptySet(), Collections.emptySet());
                }
            }
        }
        spark.session().catalog().refreshTable(Sql.name(site.database()) + "." + Sql.name(site.name()));
        return head.sequence();
    }

    private static boolean unchanged(List<Site> sites, List<Long> before) throws IOException {
        for (int i = 0; i < sites.size(); i++) {
            Journal journal = new Journal(sites.get(i).location());
            if (journal.pendingChange().isPresent() || journal.head().sequence() != before.get(i)) {
                return false;
            }
        }
        return true;
    }
}
