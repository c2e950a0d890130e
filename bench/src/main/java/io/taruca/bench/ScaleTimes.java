package io.taruca.bench;

import io.taruca.config.Config;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Loads that are many times the heap. */
record ScaleTimes(Data gigabyte, Path cache, Path work) {
    void run(int rounds) throws Exception {
        Data tenfold = gigabyte.withRows(10 * gigabyte.rows());
        Timings timings = new Timings();
        for (int round = 0; round < rounds; round++) {
            load(timings, "1 GB", gigabyte, "embedded");
            load(timings, "10 GB", tenfold, "embedded");
        }
        System.out.println(
                "\nscale, in a heap of 1 GB\n" + timings.line("1 GB") + "\n" + timings.line("10 GB", "1 GB"));
    }

    void runSpread() throws Exception {
        Data spread = new Data(gigabyte.kind(), gigabyte.rows(), 10_000, 10, 1, false, gigabyte.seed());
        Timings timings = new Timings();
        for (String engine : List.of("embedded", "spark")) {
            load(timings, "1 GB in 10,000 partitions, " + engine, spread, engine);
        }
        timings.print("scale-partitions, in a heap of 1 GB");
    }

    private void load(Timings timings, String name, Data data, String engine) throws Exception {
        Path table = Files.writeString(
                work.resolve("table.properties"), data.definition(Data.REPLACING + "Using_SPARK.active = false\n"));
        Path warehouse = work.resolve("warehouse");
        List<String> command = new ArrayList<>(List.of("env", "TARUCA_OPTS=-Xmx1g"));
        command.addAll(Processes.taruca(
                "load", "--table", table, "-Dwarehouse=" + warehouse, "-Dengine=" + engine, data.generateIn(cache)));
        Processes.run(List.of("sync"), work);
        timings.measure(name, () -> Processes.run(command, work));
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement();
                ResultSet found = sql.executeQuery("SELECT count(*), max(id) - min(id) + 1 FROM '"
                        + warehouse.resolve(Race.TABLE) + "/store=*/*.parquet'")) {
            Config.require(found.next() && found.getLong(1) == data.rows() && found.getLong(2) == data.rows());
        }
        Processes.delete(warehouse);
    }
}
