package io.taruca.spark;

import io.taruca.common.Texts;
import io.taruca.table.TableFormat;
import java.util.Optional;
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

    private SessionTables(SparkSession session) {
        catalogs = session.sessionState().catalogManager();
        setDelegateCatalog(new V2SessionCatalog(session.sessionState().catalog()));
    }

    static void addTo(SparkSession session) {
        CatalogPlugin front = session.sessionState().catalogManager().v2SessionCatalog();
        if (front instanceof CatalogExtension) {
            ((CatalogExtension) front).setDelegateCatalog(new SessionTables(session));
        }
    }

    /** Such a table is whole at any moment. */
    static boolean isInAFormatsCatalog(SparkSession session, String database, String name) {
        return new SessionTables(session)
                .elsewhere(Identifier.of(new String[] {database}, name))
                .isPresent();
    }

    @Override
    public Table loadTable(Identifier name) throws NoSuchTableException {
        Table own;
        try {
            own = super.loadTable(name);
        } catch (Exception lackedOrUnreadable) {
            return elsewhere(name).orElseGet(() -> ExceptionUtils.rethrow(lackedOrUnreadable));
        }
        // Hive's mark on an entry that only points to a table.
        return own.properties().containsKey("table_type") ? elsewhere(name).orElse(own) : own;
    }

    private Optional<Table> elsewhere(Identifier name) {
        if (!name.toString().matches("\\w+\\.\\w+")) {
            return Optional.empty();
        }
        Identifier lower = Identifier.of(new String[] {Texts.lower(name.namespace()[0])}, Texts.lower(name.name()));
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
