package io.taruca.step;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.HiveUrl;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.journal.Head;
import io.taruca.table.CatalogKind;
import io.taruca.table.Column;
import io.taruca.table.Format;
import io.taruca.table.Part;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.table.TableReader;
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
        Shape stored = head.shape();
        return stored == null
                || (head.standingFields() != null && !context.table().shape().canSucceed(stored));
    }

    /** Checks the later steps' configuration. Returns the partitions that an adopted table has elsewhere. */
    static Map<CatalogKind, Set<String>> check(Context context) throws IOException {
        Table table = context.table();
        FolderOwner.check(context.journal(), table);
        if (!context.settings().day().isPresent()
                && (Markers.needDay(context) || table.columns().stream().anyMatch(Column::awaitsDay))) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the definition uses " + TableReader.DAY + ", and this load has no day.",
                    "Give --day, or the job property " + Key.BUSINESS_DATE + ".");
        }
        if (context.registers(CatalogKind.SPARK)) {
            context.spark().checkCatalogConfigured();
        }
        if (context.registers(CatalogKind.HIVE)) {
            HiveUrl.of(context.settings().config(), context.site().disks());
        }
        if (table.format() == Format.DELTA
                && table.partitionColumns().size() > 1
                && context.journal().head().shape() == null) {
            context.log().info("Note: Delta does best with one partition column.");
        }
        Map<CatalogKind, Set<String>> elsewhere = new EnumMap<>(CatalogKind.class);
        Head head = context.journal().head();
        Shape shape = head.admit(table.shape());
        for (CatalogKind kind : CatalogKind.values()) {
            if (context.registers(kind, Part.MAIN)) {
                CatalogTable.checkComments(kind, context.site(), shape, head.shape());
            }
            if (context.registers(kind) && founds(context)) {
                elsewhere.put(
                        kind,
                        CreateMetadata.withCatalog(
                                context, kind, catalog -> checkEntries(context, catalog, shape, head.shape())));
            }
        }
        return elsewhere;
    }

    private static Set<String> checkEntries(Context context, Catalog catalog, Shape shape, @Nullable Shape undone)
            throws IOException {
        Set<String> elsewhere = Collections.emptySet();
        for (Part part : Part.values()) {
            if (context.registers(catalog.kind(), part) && context.table().fills(part)) {
                Set<String> found = new CatalogTable(
                                catalog,
                                context.site().of(part),
                                shape.of(part),
                                undone == null ? null : undone.of(part))
                        .adopt();
                elsewhere = part == Part.MAIN ? found : elsewhere;
            }
        }
        return elsewhere;
    }

    /** Whether a drop or a write needs Spark, should it have to prepare the load again. */
    public static boolean needsSpark(Context context) {
        return context.table().startsSpark() || context.settings().engine() == Settings.Engine.SPARK;
    }

    /** Whether a step before the metadata may call the metastore, HiveServer2 or HBase. */
    public static boolean needsServers(Context context) throws IOException {
        return context.table().format().keyed() || context.table().readsOtherTables() || founds(context);
    }
}
