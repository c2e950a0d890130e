package io.taruca.bench;

import io.taruca.common.Texts;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Loads that are many times the heap. */
record ScaleTimes(Run run) {
    static final String HEAP = "1g";

    Outcome tenfold(Data gigabyte) throws Exception {
        Timings timings = new Timings();
        for (int round = 0; round < run.options().rounds; round++) {
            for (Data data : List.of(gigabyte, gigabyte.tenfold())) {
                load(timings, Texts.count(data.rows(), "row"), data, "embedded");
            }
        }
        return outcome(timings);
    }

    Outcome spread(Data data) throws Exception {
        Timings timings = new Timings();
        for (String engine : List.of("embedded", "spark")) {
            load(timings, Texts.count(data.partitions(), "partition") + ", " + engine, data, engine);
        }
        return outcome(timings);
    }

    private Outcome outcome(Timings timings) {
        timings.print(run.name());
        return Outcome.holds(timings.brief() + " with -Xmx" + HEAP);
    }

    private void load(Timings timings, String name, Data data, String engine) throws Exception {
        Path table = run.definition(data.definition(Data.REPLACING + "Using_SPARK.active = false\n"));
        Path warehouse = run.work().resolve("warehouse");
        Command command = Command.taruca(
                        "load",
                        "--table",
                        table,
                        "-Dwarehouse=" + warehouse,
                        "-Dengine=" + engine,
                        data.generateIn(run.cache()))
                .withHeap(Optional.of(HEAP));
        Folders.sync(run);
        timings.measure(name, () -> run.execute(command));
        Duck.expect(
                "SELECT count(*), sum(id) FROM "
                        + Table.in(warehouse, "parquet").source(),
                data.rows(),
                LongStream.range(0, data.rows()).map(data.kind()::key).sum());
        Folders.delete(warehouse);
    }
}
