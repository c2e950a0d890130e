package io.taruca.step;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Head;
import io.taruca.table.TableServer;
import java.io.IOException;
import java.util.Optional;
import java.util.UUID;

/** What a first load will need, tried one thing at a time. Each check returns what it found, or throws. */
public final class Checks {
    private final Context context;

    public Checks(Context context) {
        this.context = context;
    }

    public String definition() {
        TableDefinition table = context.definition();
        return table.qualifiedName() + ", a " + table.type() + " table in " + table.format() + " with "
                + Texts.count(table.columns().size(), "column");
    }

    /** The folders that loads write in, and whether what is stored fits the definition. */
    public String storage() throws IOException {
        Location table = context.table().location();
        FolderOwner.check(context.journal(), context.definition());
        mayWriteIn(table);
        if (context.definition().hasSideTables()) {
            mayWriteIn(table.plus(TableRole.QUALITY.suffix()));
        }
        for (Location folder : Markers.fixedFolder(context)) {
            mayWriteIn(folder);
        }
        TableSchema schema = context.journal().head().admit(context.definition().schema());
        context.table().operations(schema).admit(context.definition(), schema, context.log());
        context.table().operations(schema).checkLayout(schema);
        return "may write in " + table;
    }

    /** Makes a hidden folder in {@code folder}, or in the nearest one above it that exists, and removes it. */
    public static void mayWriteIn(Location folder) throws IOException {
        Location existing = folder;
        while (!existing.exists()) {
            existing = existing.parent();
        }
        try {
            existing.child(".taruca-check-" + UUID.randomUUID()).makeFolder().delete();
        } catch (IOException e) {
            throw new TarucaException(
                    ErrorCode.STORAGE_FAILED,
                    "cannot write in " + existing + ": " + Texts.describe(e),
                    "Have " + folder
                            + " created with this user as its owner, or with write access for one of its groups.",
                    e);
        }
    }

    /** Empty if loads of this table do not use it. */
    public Optional<String> catalog(CatalogKind kind) throws IOException {
        if (!context.definition().registers(kind)
                && !(kind == CatalogKind.SPARK && context.definition().readsOtherTables())) {
            return Optional.empty();
        }
        try (Catalog catalog = context.services().connect(kind)) {
            catalog.ping();
            if (context.definition().registers(kind, TableRole.MAIN)) {
                Head head = context.journal().head();
                TableSchema stored = head.schema();
                CatalogTable.checkComments(
                        kind, context.table().handle(), context.definition().schema(), stored);
                new CatalogTable(
                                catalog,
                                context.table().handle(),
                                stored == null ? context.definition().schema() : stored,
                                head.formerSchema())
                        .check();
            }
        }
        return Optional.of("answers, and has no entry that conflicts with the table");
    }

    /** Empty unless the table has {@code format}, which has {@code server}. */
    public Optional<String> server(Format format, TableServer server) throws IOException {
        TableDefinition table = context.definition();
        return table.format().equals(format)
                ? Optional.of(server.ask(context.table().handle(), table.schema()))
                : Optional.empty();
    }
}
