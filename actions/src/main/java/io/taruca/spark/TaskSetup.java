package io.taruca.spark;

import io.taruca.check.ColumnRules;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;
import javax.annotation.Nullable;

/** What a task needs to run Taruca's code on any machine: the configuration, and a folder for its results. */
final class TaskSetup implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TreeMap<String, String> configuration;
    private final String scratchUri;
    private transient @Nullable Opened opened;

    private static final class Opened {
        final TableDefinition table;
        final List<ColumnRules> rules;
        final FileSystems fileSystems;

        Opened(Settings settings) {
            table = DefinitionReader.read(settings);
            rules = ColumnRules.of(table, settings.config());
            fileSystems = new FileSystems(settings.hadoop());
        }
    }

    TaskSetup(Settings settings, Location scratch) {
        this.configuration = new TreeMap<>(settings.config().values());
        this.scratchUri = scratch.uri();
    }

    private Opened opened() {
        if (opened == null) {
            opened = new Opened(new Settings(Config.of(configuration)));
        }
        return opened;
    }

    TableDefinition table() {
        return opened().table;
    }

    FileSystems fileSystems() {
        return opened().fileSystems;
    }

    EmbeddedEngine engine(EmbeddedEngine.Grouping grouping) {
        return new EmbeddedEngine(table(), opened().rules, grouping, fileSystems(), 1);
    }

    Location scratch() throws IOException {
        return fileSystems().locate(scratchUri);
    }

    /** Each attempt of a task writes under a name of its own, and only the attempt that Spark reports is taken. */
    Location newResult() throws IOException {
        return scratch().child(UUID.randomUUID().toString());
    }
}
