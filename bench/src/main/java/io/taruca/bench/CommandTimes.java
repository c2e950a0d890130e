package io.taruca.bench;

import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The commands other than a load into files, on a small and a large table or input, in the sandbox. */
record CommandTimes(Playground sandbox, Data rows, Path cache) {
    void run(int rounds) throws Exception {
        Timings timings = new Timings();
        DailyTable small = new DailyTable(sandbox, "small");
        small.load(0, 50, Set.of(CatalogKind.HIVE));
        Map<String, DailyTable> tables = new LinkedHashMap<>(Map.of("small", small));
        tables.put("large", DailyTable.large(sandbox));
        for (int round = 0; round < rounds; round++) {
            timings.measure("--help", () -> Processes.run(Processes.taruca("--help"), sandbox.work()));
            for (String time : List.of("first", "again")) {
                String folder = "-Doozie.deployFolder=/bench/" + sandbox.run() + "deploy" + round;
                timings.measure(
                        "deploy, " + time, () -> sandbox.taruca("deploy", "--table", small.definition(), folder));
            }
            for (var table : tables.entrySet()) {
                onTable(timings, table.getValue(), ", " + table.getKey() + " table");
            }
            for (Data data : List.of(rows.withRows(10_000), rows.withRows(10_000_000))) {
                Path table =
                        Files.writeString(sandbox.work().resolve("plan.properties"), data.definition(Data.REPLACING));
                Path input = data.generateIn(cache).resolve("part0.csv");
                timings.measure("init, " + Texts.count(data.rows(), "row"), () -> sandbox.taruca("init", input));
                timings.measure(
                        "plan, " + Texts.count(data.rows(), "row"),
                        () -> sandbox.taruca("plan", "--table", table, input));
            }
        }
        timings.print("commands");
    }

    private void onTable(Timings timings, DailyTable table, String size) throws Exception {
        Path definition = table.definition();
        String oneDay = "SELECT store, v FROM bench." + table.name() + " WHERE day = '1970-01-01'";
        timings.measure("plan" + size, () -> sandbox.taruca("plan", "--table", definition, table.input(0, 50)));
        timings.measure("history" + size, () -> sandbox.taruca("history", "--table", definition));
        timings.measure(
                "check" + size, () -> sandbox.taruca("check", "--table", definition, "-DUsing_HIVE.active=true"));
        String id = table.load(0, 50, Set.of());
        timings.measure("undo" + size, () -> sandbox.taruca("undo", "--table", definition, "--load-id", id));
        timings.measure("query" + size, () -> sandbox.taruca("query", oneDay));
        timings.measure("query --hive" + size, () -> sandbox.taruca("query", "--hive", oneDay));
    }

    void runHBase(int rounds) throws Exception {
        Timings timings = new Timings();
        for (int round = 0; round < rounds; round++) {
            for (Data data : List.of(rows.withRows(10_000), rows.withRows(300_000))) {
                String definition = data.definition("type = transaction\nformat = hbase\ncolumn.id.primaryKey = true\n")
                        .replace("column.store.partition.position = 1", "");
                Path table = Files.writeString(sandbox.work().resolve("hbase.properties"), definition);
                String name = "-Dname=" + sandbox.run() + "h" + data.rows() + "_" + round;
                Path input = data.generateIn(cache);
                for (String time : List.of("a new table", "the same keys")) {
                    timings.measure(
                            Texts.count(data.rows(), "row") + " into " + time,
                            () -> sandbox.taruca("load", "--table", table, name, input));
                }
            }
        }
        timings.print("hbase");
    }
}
