package io.taruca.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.engine.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import picocli.AutoComplete;
import picocli.CommandLine;

/** Writes the script that completes commands and options in bash and zsh. The build runs it. */
public final class Completion {
    private Completion() {}

    /** The argument is the file to write. */
    public static void main(String[] args) throws IOException {
        CommandLine line = new CommandLine(new Taruca(Host.local()));
        Taruca.commands().forEach((name, command) -> line.addSubcommand(name, command.get()));
        Path file = Paths.get(args[0]).toAbsolutePath();
        Files.createDirectories(file.getParent());
        Files.write(file, AutoComplete.bash("taruca", line).getBytes(UTF_8));
    }
}
