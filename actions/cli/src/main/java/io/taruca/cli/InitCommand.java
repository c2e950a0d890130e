package io.taruca.cli;

import io.taruca.config.Settings;
import io.taruca.draft.DefinitionDraft;
import io.taruca.io.FileSystems;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Prints a table definition that loads a sample.")
final class InitCommand extends BaseCommand {
    @Parameters(
            paramLabel = "INPUT",
            description = "A sample: a file, an archive or a folder. It is read to its end, to settle the types.")
    String input = "";

    @Override
    void run() throws IOException {
        Settings settings = settings();
        FileSystems fileSystems = new FileSystems(settings.hadoop());
        out().print(new DefinitionDraft(settings.config(), fileSystems, log()).of(fileSystems.locate(input)));
    }
}
