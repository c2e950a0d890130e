package io.taruca.step;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.HiveUrl;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.Column;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.journal.Head;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Maintenance;
import io.taruca.table.SideTables;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;

/** What can be checked before a row is read. */
public final class Preflight {
    private Preflight() {}

    /** Whether a load would give the catalogs a table that they may not know so. Only then are they asked beforehand. */
    private static boolean founds(Context context) throws IOException {
        Head head = context.journal().head();
        TableSchema stored = head.schema();
        return stored == null
                || (head.standingFields() != null
                        && !context.definition().schema().canSucceed(stored));
    }

    /** Checks the later steps' configuration. Returns the partitions that an adopted table has elsewhere. */
    static Map<CatalogKind, Set<String>> check(Context context) throws IOException {
        TableDefinition table = context.definition();
        checkFolders(context);
        Maintenance earlier = context.journal()
                .record(context.loadId())
                .map(LoadRecord::maintenance)
                .orElse(null);
        if (earlier != null) {
            throw MaintenanceRun.idTaken(context.loadId() + " is the id of an earlier " + earlier.command() + ".");
        }
        if (!context.settings().day().isPresent()
                && (Markers.needDay(context) || table.columns().stream().anyMatch(Column::awaitsDay))) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the definition uses " + DefinitionReader.DAY + ", and this load has no day.",
                    "Give --day, or the job property " + Key.BUSINESS_DATE + ".");
        }
        return checkCatalogs(context);
    }

    /** Refuses folders that are another table's, or between which files cannot be renamed. */
    static void checkFolders(Context context) throws IOException {
        FolderOwner.check(context.journal(), context.definition());
        for (TableRole role : TableRole.SIDE_TABLES) {
            if (context.definition().fills(role)) {
                SideTables.checkReach(context.table().location(), role);
            }
        }
    }

    /** The part of {@link #check} that concerns no input. */
    static Map<CatalogKind, Set<String>> checkCatalogs(Context context) throws IOException {
        TableDefinition table = context.definition();
        if (context.definition().registers(CatalogKind.SPARK)) {
            context.services().sparkSetup().checkCatalogConfigured();
        }
        if (context.definition().registers(CatalogKind.HIVE)) {
            HiveUrl.of(context.settings().config(), context.services().fileSystems());
        }
        ImpalaRefresh.checkConfigured(context);
        if (context.journal().head().schema() == null) {
            TableFormat.of(table.format())
                    .adviceOn(table)
                    .ifPresent(advice -> context.log().info("Note: " + advice));
        }
        Map<CatalogKind, Set<String>> elsewhere = new EnumMap<>(CatalogKind.class);
        Head head = context.journal().head();
        TableSchema schema = head.admit(table.schema());
        for (CatalogKind kind : CatalogKind.values()) {
            if (context.definition().registers(kind, TableRole.MAIN)) {
                CatalogTable.checkComments(kind, context.table().handle(), schema, head.schema());
            }
            if (context.definition().registers(kind) && founds(context)) {
                boolean empty =
                        kind == CatalogKind.SPARK && context.services().spark().catalogIsNew();
                elsewhere.put(
                        kind,
                        empty
                                ? Collections.emptySet()
                                : CreateMetadata.withCatalog(
                                        context,
                                        kind,
                                        catalog -> checkEntries(context, catalog, schema, head.schema())));
            }
        }
        return elsewhere;
    }

    private static Set<String> checkEntries(
            Context context, Catalog catalog, TableSchema schema, @Nullable TableSchema undone) throws IOException {
        Set<String> elsewhere = Collections.emptySet();
        for (TableRole role : TableRole.values()) {
            if (context.definition().registers(catalog.kind(), role)
                    && context.definition().fills(role)) {
                Set<String> found = new CatalogTable(
                                catalog,
                                context.table().handle().of(role),
                                schema.of(role),
                                undone == null ? null : undone.of(role))
                        .adopt();
                elsewhere = role == TableRole.MAIN ? found : elsewhere;
            }
        }
        return elsewhere;
    }

    /** Whether a drop or a write needs Spark's jars: for its commit, or should it have to prepare the load again. */
    public static boolean needsSpark(Context context) {
        return TableFormat.of(context.definition().format()).callsMetastore(context.settings())
                || context.definition().hasSparkSql()
                || context.settings().engine() == Settings.Engine.SPARK;
    }

    /** Whether a step before the metadata may call the metastore, HiveServer2 or the format's own server. */
    public static boolean needsServers(Context context) throws IOException {
        return TableFormat.of(context.definition().format())
                        .server()
                        .filter(server -> server.needsToken(context.settings()))
                        .isPresent()
                || context.definition().readsOtherTables()
                || founds(context);
    }
}
