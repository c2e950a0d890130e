package io.taruca.spark;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.Optional;
import javax.annotation.Nullable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.connector.catalog.CatalogExtension;
import org.apache.spark.sql.connector.catalog.CatalogManager;
import org.apache.spark.sql.connector.catalog.CatalogPlugin;
import org.apache.spark.sql.connector.catalog.DelegatingCatalogExtension;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.execution.datasources.v2.V2SessionCatalog;

/**
 * Lets DATABASE.TABLE name a table of any format. Spark takes only one extension of its session's catalog, so this goes
 * behind that one. It looks in the formats' own catalogs for a table that the session's lacks or cannot read.
 */
final class SessionTables extends DelegatingCatalogExtension {
    private final CatalogManager catalogs;
    private final Settings settings;
    private final FileSystems fileSystems;

    private SessionTables(SparkSession session, Settings settings, FileSystems fileSystems) {
        this.settings = settings;
        this.fileSystems = fileSystems;
        catalogs = session.sessionState().catalogManager();
        setDelegateCatalog(new V2SessionCatalog(session.sessionState().catalog()));
    }

    static void addTo(SparkSession session, Settings settings, FileSystems fileSystems) {
        CatalogPlugin front = session.sessionState().catalogManager().v2SessionCatalog();
        if (front instanceof CatalogExtension) {
            ((CatalogExtension) front).setDelegateCatalog(new SessionTables(session, settings, fileSystems));
        }
    }

    /** Such a table is whole at any moment. */
    static boolean isInAFormatsCatalog(SparkSession session, String database, String name) {
        return elsewhere(session.sessionState().catalogManager(), Identifier.of(new String[] {database}, name))
                .isPresent();
    }

    /** Spark says only that it lacks the classes of Hive's that such a table's entry names. */
    static Exception explained(Exception unreadable, String table) {
        Throwable root = ExceptionUtils.getRootCause(unreadable);
        for (TableFormat format : TableFormat.installed()) {
            if (format.sparkCatalog().isPresent()
                    && root instanceof ClassNotFoundException
                    && String.valueOf(root.getMessage()).contains("." + format.name() + ".")) {
                return new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        table + " has the format " + format.name() + ", and is not in the catalog that the "
                                + format.name() + ".* keys name.",
                        "Set them to the catalog that has it. A run reads only one such catalog.",
                        unreadable);
            }
        }
        return unreadable;
    }

    @Override
    public Table loadTable(Identifier name) throws NoSuchTableException {
        Table own;
        try {
            own = super.loadTable(name);
        } catch (Exception lackedOrUnreadable) {
            return elsewhere(catalogs, name)
                    .orElseGet(() -> ExceptionUtils.rethrow(explained(lackedOrUnreadable, name.toString())));
        }
        // Hive's mark on an entry that only points to a table.
        if (own.properties().containsKey("table_type")) {
            return elsewhere(catalogs, name).orElse(own);
        }
        try {
            refuseNamesakes(name);
        } catch (IOException e) {
            throw TarucaException.from(e);
        }
        return own;
    }

    /** A feed that has moved may have left its old table behind, and nothing tells which of the two is meant. */
    private void refuseNamesakes(Identifier name) throws IOException {
        Identifier lower = plain(name);
        if (lower == null) {
            return;
        }
        for (TableFormat format : TableFormat.installed()) {
            Optional<String> other = format.sharesSparksCatalog(settings)
                    ? Optional.empty()
                    : format.locationInOwnCatalog(lower.namespace()[0], lower.name(), settings, fileSystems);
            if (other.isPresent()) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        name + " names two tables: one in Spark's catalog, and the " + format.name() + " table at "
                                + other.get() + ".",
                        "Rename or drop one of them."
                                + format.sparkCatalog()
                                        .map(catalog ->
                                                " Until then, SQL can name the second as " + catalog + "." + name + ".")
                                        .orElse(""));
            }
        }
    }

    /** As a format's catalog spells it. Null unless it is DATABASE.TABLE. */
    private static @Nullable Identifier plain(Identifier name) {
        return name.toString().matches("\\w+\\.\\w+")
                ? Identifier.of(new String[] {Texts.lower(name.namespace()[0])}, Texts.lower(name.name()))
                : null;
    }

    private static Optional<Table> elsewhere(CatalogManager catalogs, Identifier name) {
        Identifier lower = plain(name);
        if (lower == null) {
            return Optional.empty();
        }
        for (TableFormat format : TableFormat.installed()) {
            try {
                if (format.sparkCatalog().isPresent()) {
                    return Optional.of(((TableCatalog)
                                    catalogs.catalog(format.sparkCatalog().get()))
                            .loadTable(lower));
                }
            } catch (NoSuchTableException e) {
                // Another format may have it.
            }
        }
        return Optional.empty();
    }
}
