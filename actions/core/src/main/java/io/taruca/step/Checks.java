package io.taruca.step;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.Settings;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Head;
import io.taruca.journal.StepName;
import io.taruca.table.SideTables;
import io.taruca.table.TableFormat;
import io.taruca.table.TableServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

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
        return storage(Settings.Engine.EMBEDDED);
    }

    private String storage(Settings.Engine engine) throws IOException {
        Location table = context.table().location();
        Preflight.checkFolders(context);
        try (Scratch scratch = new Scratch(table, context.loadId())) {
            for (TableRole role : TableRole.SIDE_TABLES) {
                if (context.definition().fills(role)) {
                    tryRename(scratch.folder(), role);
                }
            }
            for (Location folder : Markers.fixedFolder(context)) {
                new Scratch(folder, context.loadId()).close();
            }
            // A sample on an object store would need an entry in the catalog.
            if (!table.objectStore()) {
                SampleLoad.run(context, scratch.folder(), engine);
            }
        }
        if (!table.objectStore() && context.journal().exists()) {
            context.journal().checkLockable(context.log());
        }
        TableSchema schema = context.journal().head().admit(context.definition().schema());
        context.table().operations(schema).admit(context.definition(), schema, context.log());
        context.table().operations(schema).checkLayout(schema);
        return (table.objectStore() ? "may write in " : "may lock and write in ") + table;
    }

    /** Some borders show only in a rename, such as that between two subclusters behind a router. */
    private void tryRename(Location from, TableRole role) throws IOException {
        Location table = context.table().location();
        try (Scratch side = new Scratch(table.plus(role.suffix()), context.loadId())) {
            Location moving = from.child("moving").makeFolder();
            try {
                if (!table.objectStore()) {
                    moving.renameTo(side.folder().child("moved"));
                }
            } catch (IOException e) {
                throw SideTables.outOfReach(table, role, Texts.describe(e));
            }
        }
    }

    /** What {@code step} needs, for a launcher that has that step's jars and tokens. */
    public String step(StepName step) throws IOException {
        for (CatalogKind kind : CatalogKind.values()) {
            if (step == StepName.metadata(kind)) {
                ImpalaRefresh.ask(context);
                return kind + " " + catalog(kind).orElse("is off");
            }
        }
        TableDefinition table = context.definition();
        Optional<TableServer> server = TableFormat.of(table.format()).server();
        if (server.isPresent()) {
            server(table.format(), server.get());
        }
        if (step != StepName.VALIDATE_PARTITIONS) {
            return storage();
        }
        boolean onSpark = context.settings().engine() == Settings.Engine.SPARK;
        String found = onSpark ? storage(Settings.Engine.SPARK) + ", with Spark" : storage();
        Preflight.checkCatalogs(context);
        if (table.hasSparkSql()) {
            context.services().spark().resolve(table);
        }
        if (table.readsOtherTables()) {
            catalog(CatalogKind.SPARK);
        }
        return found;
    }

    /** Deletes what killed checks have left in and beside the table. */
    public void sweep() throws IOException {
        List<Location> folders = new ArrayList<>(Markers.fixedFolder(context));
        for (TableRole role : TableRole.values()) {
            if (context.definition().fills(role)) {
                folders.add(context.table().location().plus(role.suffix()));
            }
        }
        for (Location folder : folders) {
            Scratch.sweep(folder, context.loadId());
        }
    }

    /** Empty if loads of this table do not use it. */
    public Optional<String> catalog(CatalogKind kind) throws IOException {
        if (!context.definition().registers(kind)
                && !(kind == CatalogKind.SPARK
                        && context.definition().readsOtherTables()
                        && !context.services().sparkSetup().hasOnlyAFormatsCatalog())) {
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
