package io.taruca.cli;

import io.taruca.common.ErrorCode;
import io.taruca.common.StreamLog;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.config.Settings;
import io.taruca.engine.Host;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import javax.annotation.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The options of every command, and the one way in which errors are shown. */
abstract class BaseCommand implements Callable<Integer> {
    @CommandLine.Spec
    CommandLine.Model.CommandSpec spec;

    @Option(
            names = "--settings",
            paramLabel = "FILE",
            description = "The settings file (default: config/global.properties).")
    @Nullable
    String settingsFile;

    @Option(names = "-D", paramLabel = "key=value", description = "Overrides a key of either file.")
    List<String> definitions = new ArrayList<>();

    @Option(names = "--verbose", description = "Shows the libraries' logs, and stack traces.")
    boolean verbose;

    private @Nullable StreamLog log;

    abstract void run() throws IOException, InterruptedException;

    /** For commands that also report a failure on stdout. */
    void failed(TarucaException failure) {}

    /** Whether errors and warnings may quote a row's values. */
    boolean showsValues() {
        return true;
    }

    @Override
    public final Integer call() {
        try {
            run();
            return 0;
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            TarucaException failure = showsValues()
                    ? TarucaException.from(e)
                    : TarucaException.from(e).withoutValues();
            log().error(failure);
            if (verbose) {
                e.printStackTrace(spec.commandLine().getErr());
            }
            failed(failure);
            return failure.code().kind().exitCode();
        }
    }

    Host host() {
        return ((Taruca) spec.root().userObject()).host;
    }

    StreamLog log() {
        if (log == null) {
            log = new StreamLog(spec.commandLine().getErr());
        }
        return log;
    }

    PrintWriter out() {
        log().clear();
        return spec.commandLine().getOut();
    }

    Map<String, String> overrides() {
        Map<String, String> overrides = new LinkedHashMap<>();
        for (String definition : definitions) {
            String[] parts = definition.split("=", 2);
            if (parts.length < 2 || overrides.put(parts[0].trim(), parts[1]) != null) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        "-D " + Texts.quote(parts[0]) + (parts.length < 2 ? " has no value." : " is given twice."),
                        "Give each key once, as -D key=value.");
            }
        }
        return overrides;
    }

    /** The named file, or else the one in the working folder, or else the installation's. */
    Optional<Location> settingsLocation() throws IOException {
        if (settingsFile != null) {
            return Optional.of(locate(settingsFile));
        }
        for (String folder : Arrays.asList(".", System.getProperty("taruca.home", "."))) {
            Location usual = locate(folder + "/config/global.properties");
            if (usual.exists()) {
                return Optional.of(usual);
            }
        }
        return Optional.empty();
    }

    static Location locate(String path) throws IOException {
        return new FileSystems(Collections.emptyMap()).locate(path);
    }

    Config config(PropertiesFile table) throws IOException {
        Optional<Location> settings = settingsLocation();
        return new Config(
                settings.isPresent() ? PropertiesFile.read(settings.get()) : PropertiesFile.none(),
                table,
                PropertiesFile.of("-D", overrides()));
    }

    /** For commands that have no table. */
    Settings settings() throws IOException {
        Settings settings = new Settings(config(PropertiesFile.none()));
        settings.config().check();
        return settings;
    }
}
