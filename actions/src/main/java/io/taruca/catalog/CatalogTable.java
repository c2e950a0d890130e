package io.taruca.catalog;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.journal.PartitionEffect;
import io.taruca.storage.Registration;
import io.taruca.storage.Site;
import io.taruca.storage.Storage;
import io.taruca.table.CatalogKind;
import io.taruca.table.Field;
import io.taruca.table.Shape;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** One table's entry in one catalog. It is created and altered, and never dropped. */
public final class CatalogTable {
    private static final String HANDLER = "storage_handler";

    private final Catalog catalog;
    private final Site site;
    private final Registration wanted;
    private final String name;

    public CatalogTable(Catalog catalog, Site site, Shape shape) {
        this.catalog = catalog;
        this.site = site;
        this.wanted = Storage.of(shape.format()).registration(catalog.kind(), shape, site);
        this.name = Sql.name(site.database()) + "." + Sql.name(site.name());
    }

    /** Refuses an entry that Taruca may not alter. Returns the partitions that it keeps outside the table's folder. */
    public Set<String> check() throws IOException {
        Optional<Description> entry = describe();
        if (!entry.isPresent()) {
            return Collections.emptySet();
        }
        check(entry.get());
        return partitions().elsewhere();
    }

    /** Brings the entry in line with the shape and the disk. {@code loaded} are the partitions that a load just changed. */
    public CatalogPartitions.Outcome reconcile(List<PartitionEffect> loaded) throws IOException {
        Optional<Description> entry = describe();
        if (entry.isPresent()) {
            check(entry.get());
            if (isSparks(entry.get())) {
                convert();
            } else {
                addColumns(entry.get());
            }
        } else {
            create();
        }
        return partitions().reconcile(loaded);
    }

    private CatalogPartitions partitions() {
        return new CatalogPartitions(catalog, name, site.location(), wanted.partitionColumns());
    }

    private Optional<Description> describe() throws IOException {
        for (String statement : wanted.preparation()) {
            catalog.run(statement);
        }
        boolean exists = lists("SHOW DATABASES LIKE " + Sql.literal(site.database()), site.database())
                && lists(
                        "SHOW TABLES IN " + Sql.name(site.database()) + " LIKE " + Sql.literal(site.name()),
                        site.name());
        return exists ? Optional.of(new Description(run("DESCRIBE FORMATTED " + name))) : Optional.empty();
    }

    /** Spark puts the database before a table's name. */
    private boolean lists(String statement, String wantedName) throws IOException {
        return catalog.run(statement).stream()
                .anyMatch(row -> row.get(Math.min(1, row.size() - 1)).equalsIgnoreCase(wantedName));
    }

    private void check(Description entry) {
        String where = catalog.kind() + "'s table " + site.database() + "." + site.name();
        if (!entry.external() || entry.purges()) {
            throw new TarucaException(
                    ErrorCode.TABLE_NOT_EXTERNAL,
                    where + (entry.purges() ? " has external.table.purge=true" : " is not external")
                            + ", so dropping a partition would delete its files.",
                    "Run ALTER TABLE ... SET TBLPROPERTIES ('EXTERNAL'='TRUE', 'external.table.purge'='false') in Hive, or use another name.");
        }
        if (isSparks(entry)) {
            if (!entry.sourceIsAt(site.location())) {
                throw Shape.incompatible(where + " is at " + entry.detail("path") + " but defined at "
                        + site.location().uri());
            }
            return;
        }
        if (!Texts.lower(entry.format()).contains(wanted.signature())) {
            throw Shape.incompatible(where + " is read with " + entry.format() + ", where it needs " + wanted.clause());
        }
        if (wanted.hasLocation() && !entry.isAt(site.location())) {
            throw Shape.incompatible(where + " is at " + entry.location() + " but defined at "
                    + site.location().uri());
        }
        if (wanted.columns().isEmpty()) {
            return;
        }
        if (!entry.partitionColumns().equals(texts(wanted.partitionColumns()))) {
            throw Shape.incompatible(where + " is partitioned by " + entry.partitionColumns() + " but defined with "
                    + wanted.partitionColumns());
        }
        Optional<String> difference = Shape.firstDifference(entry.columns(), texts(wanted.columns()));
        if (difference.isPresent()) {
            throw Shape.incompatible("in " + where + ", " + difference.get());
        }
    }

    private static List<String> texts(List<Field> fields) {
        return fields.stream().map(field -> field.name() + " " + field.type()).collect(toList());
    }

    private void create() throws IOException {
        if (!lists("SHOW DATABASES LIKE " + Sql.literal(site.database()), site.database())) {
            catalog.run("CREATE DATABASE IF NOT EXISTS " + Sql.name(site.database()));
        }
        StringJoiner sql = new StringJoiner(" ").add("CREATE EXTERNAL TABLE " + name);
        if (!wanted.columns().isEmpty()) {
            sql.add(Sql.columns(wanted.columns()));
        }
        if (!wanted.partitionColumns().isEmpty()) {
            sql.add("PARTITIONED BY " + Sql.columns(wanted.partitionColumns()));
        }
        sql.add(wanted.clause());
        if (wanted.hasLocation()) {
            sql.add("LOCATION " + Sql.literal(site.location().uri()));
        }
        if (!wanted.properties().isEmpty()) {
            sql.add(Sql.properties(wanted.properties()));
        }
        run(sql.toString());
    }

    /** Whether Spark made the entry in a metastore that the two share, in a form in which Hive finds no rows. */
    private boolean isSparks(Description entry) {
        return wanted.sparkEntryConversion().isPresent()
                && entry.detail(HANDLER).isEmpty()
                && entry.detail("spark.sql.sources.provider").equalsIgnoreCase(wanted.signature());
    }

    /** Makes one entry serve both. Until the handler is set, last, Hive's queries fail and this begins again. */
    private void convert() throws IOException {
        run("ALTER TABLE " + name + " " + wanted.sparkEntryConversion().get());
        run("ALTER TABLE " + name + " SET LOCATION "
                + Sql.literal(site.location().uri()));
        // The one column that Spark leaves there is a placeholder.
        run("SET metaconf:hive.metastore.disallow.incompatible.col.type.changes=false");
        run("ALTER TABLE " + name + " REPLACE COLUMNS " + Sql.columns(wanted.columns()));
        run("ALTER TABLE " + name + " SET "
                + Sql.properties(
                        Collections.singletonMap(HANDLER, wanted.handler().get())));
    }

    private void addColumns(Description entry) throws IOException {
        if (wanted.columns().size() > entry.columns().size()) {
            // Without CASCADE, Hive's old partitions would give null in the new columns even after a reload.
            boolean cascade = catalog.kind() == CatalogKind.HIVE
                    && !wanted.partitionColumns().isEmpty();
            run("ALTER TABLE " + name + " ADD COLUMNS "
                    + Sql.columns(wanted.columns()
                            .subList(entry.columns().size(), wanted.columns().size())) + (cascade ? " CASCADE" : ""));
        }
        if (wanted.properties().entrySet().stream()
                .anyMatch(property -> !property.getValue().equals(entry.detail(property.getKey())))) {
            run("ALTER TABLE " + name + " SET " + Sql.properties(wanted.properties()));
        }
    }

    private List<List<String>> run(String sql) throws IOException {
        try {
            return catalog.run(sql);
        } catch (TarucaException e) {
            Optional<String> handler = wanted.handler();
            if (handler.isPresent()
                    && e.problem().matches(".*(Cannot find class|Error in loading storage handler|ClassNotFound).*")) {
                throw new TarucaException(
                        ErrorCode.HANDLER_MISSING,
                        catalog.kind() + " lacks " + handler.get() + ", without which it cannot read this table.",
                        "Add its jar to HiveServer2 and the metastore, or turn the Hive flag of this format off.",
                        e);
            }
            throw e;
        }
    }
}
