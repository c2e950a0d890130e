package io.taruca.bench;

import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands other than a load into files, on a small and a large table or input, in the sandbox. */
record CommandTimes(Playground sandbox) {
    Outcome commands(Data... inputs) throws Exception {
        Timings timings = new Timings();
        DailyTable small = new DailyTable(sandbox, "small");
        small.load(0, small.stores(), Set.of(CatalogKind.HIVE));
        Map<String, DailyTable> tables = new LinkedHashMap<>(Map.of("small", small));
        tables.put("large", DailyTable.large(sandbox));
        for (int round = 0; round < sandbox.run().options().rounds; round++) {
            timings.measure("--help", () -> sandbox.run().execute(Command.taruca("--help")));
            for (String time : List.of("first", "again")) {
                String folder = "-Doozie.deployFolder=/bench/" + sandbox.prefix() + "deploy" + round;
                timings.measure(
                        "deploy, " + time, () -> sandbox.taruca("deploy", "--table", small.definition(), folder));
            }
            for (var table : tables.entrySet()) {
                onTable(timings, table.getValue(), ", " + table.getKey() + " table");
            }
            for (Data data : Stream.of(inputs).distinct().toList()) {
                Path table =
                        Files.writeString(sandbox.work().resolve("plan.properties"), data.definition(Data.REPLACING));
                Path input = data.generateIn(sandbox.run().cache()).resolve("part0.csv");
                timings.measure("init, " + Texts.count(data.rows(), "row"), () -> sandbox.taruca("init", input));
                timings.measure(
                        "plan, " + Texts.count(data.rows(), "row"),
                        () -> sandbox.taruca("plan", "--table", table, input));
            }
        }
        timings.print("commands");
        return Outcome.done(timings.brief());
    }

    private void onTable(Timings timings, DailyTable table, String size) throws Exception {
        Path definition = table.definition();
        String oneDay = "SELECT store, v FROM bench." + table.name() + " WHERE day = '1970-01-01'";
        String row = "(?m)^s\\d+ +x";
        timings.measure(
                "plan" + size, () -> sandbox.taruca("plan", "--table", definition, table.input(0, table.stores())));
        timings.measure("history" + size, () -> sandbox.taruca("history", "--table", definition));
        timings.measure(
                "check" + size, () -> sandbox.taruca("check", "--table", definition, "-DUsing_HIVE.active=true"));
        String id = table.load(0, table.stores(), Set.of());
        timings.measure("undo" + size, () -> sandbox.taruca("undo", "--table", definition, "--load-id", id));
        timings.measure("query" + size, () -> expect(sandbox.taruca("query", oneDay), row, table.stores()));
        timings.measure(
                "query --hive" + size, () -> expect(sandbox.taruca("query", "--hive", oneDay), row, table.stores()));
    }

    Outcome hbase(Data... inputs) throws Exception {
        Timings timings = new Timings();
        for (int round = 0; round < sandbox.run().options().rounds; round++) {
            for (Data data : Stream.of(inputs).distinct().toList()) {
                String definition = data.definition("type = transaction\nformat = hbase\ncolumn.id.primaryKey = true\n")
                        .replace("column.store.partition.position = 1", "");
                Path table = Files.writeString(sandbox.work().resolve("hbase.properties"), definition);
                String name = "-Dname=" + sandbox.prefix() + "h" + data.rows() + "_" + round;
                Path input = data.generateIn(sandbox.run().cache());
                for (String time : List.of("a new table", "the same keys")) {
                    timings.measure(
                            Texts.count(data.rows(), "row") + " into " + time,
                            () -> expect(
                                    sandbox.taruca("load", "--json", "--table", table, name, input),
                                    "\"rowsWritten\":" + data.rows() + "\\b",
                                    1));
                }
            }
        }
        timings.print("hbase");
        return Outcome.done(timings.brief());
    }

    private static void expect(String printed, String regex, long times) {
        if (Pattern.compile(regex).matcher(printed).results().count() != times) {
            throw new IllegalStateException(regex + " should be found " + times + " times in " + printed);
        }
    }
}
