package io.taruca.bench;

import io.taruca.cli.Taruca;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;

/** Times a daily load into an Iceberg table after nine others, and after 999. Each adds a partition, and no snapshot expires. */
record HistoryTimes(Run run, Data data) {
    private static final double MOST_GROWTH = 2;

    Outcome outcome() throws Exception {
        Path input = data.generateIn(run.cache());
        Path warehouse = run.work().resolve("warehouse");
        Path table = run.definition(data.definition(
                Data.REPLACING + "format = iceberg\nwarehouse = " + warehouse + "\ncolumn.store.value = {day}\n"));
        Timings timings = new Timings();
        int day = 0;
        for (int timed :
                List.of(run.options().size.of(10, 2), run.options().size.of(1000, 4))) {
            for (; day < timed - 1; day++) {
                StringWriter printed = new StringWriter();
                if (Taruca.run(
                                load(table, day, input).arguments().toArray(String[]::new),
                                new PrintWriter(printed),
                                new PrintWriter(printed))
                        != 0) {
                    throw new IOException(printed.toString());
                }
            }
            for (int round = 0; round < run.options().rounds; round++) {
                Command load = load(table, day++, input);
                Folders.sync(run);
                timings.measure("load " + timed, () -> run.execute(load));
            }
        }
        Duck.expect("SELECT count(*) FROM " + Table.in(warehouse, "iceberg").source(), day * data.rows());
        timings.print(run.name());
        double growth = timings.median(timings.names().get(1))
                / timings.median(timings.names().get(0));
        return new Outcome(
                growth <= MOST_GROWTH ? Outcome.Verdict.HOLDS : Outcome.Verdict.MISSED,
                String.format(Locale.ROOT, "%s, %.2fx (at most %.0fx)", timings.brief(), growth, MOST_GROWTH));
    }

    private static Command load(Path table, int day, Path input) {
        return Command.taruca(
                "load", "--table", table, "--day", LocalDate.of(2020, 1, 1).plusDays(day), input);
    }
}
