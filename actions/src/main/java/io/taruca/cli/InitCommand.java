package io.taruca.cli;

import io.taruca.config.Settings;
import io.taruca.fs.Disks;
import io.taruca.input.DefinitionDraft;
import io.taruca.input.InputFile;
import io.taruca.input.InputSearch;
import java.io.IOException;
import java.util.Collections;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Prints a table definition for a delimited file.")
final class InitCommand extends BaseCommand {
    @Parameters(paramLabel = "INPUT", description = "A sample. It is read to its end, to settle the types.")
    String input = "";

    @Override
    void run() throws IOException {
        Settings settings = settings();
        Disks disks = new Disks(settings.hadoop());
        InputFile file = InputSearch.find(Collections.singletonList(disks.locate(input)), null, log())
                .get(0);
        out().print(new DefinitionDraft(file, settings.config(), log()).text());
    }
}
