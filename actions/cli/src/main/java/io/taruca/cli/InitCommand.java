package io.taruca.cli;

import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.read.DefinitionDraft;
import io.taruca.read.InputFile;
import io.taruca.read.InputSearch;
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
        FileSystems fileSystems = new FileSystems(settings.hadoop());
        InputFile file = InputSearch.find(Collections.singletonList(fileSystems.locate(input)), null, log())
                .get(0);
        out().print(new DefinitionDraft(file, settings.config(), log()).text());
    }
}
