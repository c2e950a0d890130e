package io.taruca.cli;

import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;

/** A command about one table. */
abstract class TableCommand extends BaseCommand {
    @Option(names = "--table", required = true, paramLabel = "FILE", description = "The table's definition.")
    String tableFile = "";

    Config config() throws IOException {
        return config(PropertiesFile.read(locate(tableFile)));
    }

    Context context(@Nullable String loadId, List<String> inputs) throws IOException {
        return new Context(ImmutableRequest.builder()
                .config(config())
                .loadId(Optional.ofNullable(loadId))
                .inputs(inputs)
                .log(log())
                .host(host())
                .showsValues(showsValues())
                .build());
    }
}
