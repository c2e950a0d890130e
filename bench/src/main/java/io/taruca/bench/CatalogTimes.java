package io.taruca.bench;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.CatalogTable;
import io.taruca.catalog.Sql;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.data.Partitions;
import io.taruca.io.Location;
import io.taruca.step.Context;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What registering partitions costs in the sandbox, for each catalog. */
record CatalogTimes(Playground sandbox) {
    private int newPartitions() {
        return sandbox.run().options().size.of(2000, 3);
    }

    Outcome run() throws Exception {
        Timings timings = new Timings();
        DailyTable batch = new DailyTable(sandbox, "batch");
        batch.load(0, newPartitions(), Set.of());
        DailyTable large = DailyTable.large(sandbox);
        int next = DailyTable.partitionsOfLarge(sandbox);
        for (CatalogKind kind : CatalogKind.values()) {
            compareWithSingleStatements(batch, kind, timings);
            for (int round = 0; round < sandbox.run().options().rounds; round++) {
                int partition = next++;
                timings.measure(
                        kind + ", one partition into an empty table",
                        () -> new DailyTable(sandbox, "empty" + partition).load(partition, 1, Set.of(kind)));
                timings.measure(
                        kind + ", one partition into "
                                + Texts.count(DailyTable.partitionsOfLarge(sandbox), "partition"),
                        () -> large.load(partition, 1, Set.of(kind)));
            }
        }
        timings.print("registration");
        return Outcome.done(timings.brief());
    }

    /** Both ways use one open connection, on the same folders. */
    private void compareWithSingleStatements(DailyTable batch, CatalogKind kind, Timings timings) throws Exception {
        try (Context context = new Context(
                        sandbox.request(batch.definition(), Map.of()).build());
                Catalog catalog = context.services().connect(kind)) {
            String table = "bench." + batch.name();
            Location folder = context.table().location();
            catalog.run("CREATE DATABASE IF NOT EXISTS bench");
            catalog.run(
                    "CREATE EXTERNAL TABLE %s_%s (v string) PARTITIONED BY (day date, store string) STORED AS PARQUET LOCATION %s"
                            .formatted(table, kind, Sql.literal(folder.uri())));
            timings.measure(kind + ", " + Texts.count(newPartitions(), "partition") + ", a statement each", () -> {
                for (int i = 0; i < newPartitions(); i++) {
                    List<String> values = batch.values(i);
                    String location = Sql.literal(folder.child(Partitions.path(List.of("day", "store"), values))
                            .uri());
                    catalog.run("ALTER TABLE %s_%s ADD IF NOT EXISTS PARTITION (day = '%s', store = '%s') LOCATION %s"
                            .formatted(table, kind, values.get(0), values.get(1), location));
                }
            });
            catalog.run("DROP TABLE IF EXISTS " + table);
            CatalogTable entry = new CatalogTable(
                    catalog, context.table().handle(), context.definition().schema(), null);
            timings.measure(
                    kind + ", " + Texts.count(newPartitions(), "partition") + ", Taruca",
                    () -> Config.require(entry.reconcile(Set.of(), Set.of()).added() == newPartitions()));
        }
    }
}
