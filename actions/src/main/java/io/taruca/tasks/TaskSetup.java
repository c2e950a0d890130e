package io.taruca.tasks;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.engine.ColumnRules;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.table.Table;
import io.taruca.table.TableReader;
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
        final Table table;
        final List<ColumnRules> rules;
        final Disks disks;

        Opened(Settings settings) {
            table = TableReader.read(settings);
            rules = ColumnRules.of(table, settings.config());
            disks = new Disks(settings.hadoop());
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

    Table table() {
        return opened().table;
    }

    Disks disks() {
        return opened().disks;
    }

    EmbeddedEngine engine(EmbeddedEngine.Grouping grouping) {
        return new EmbeddedEngine(table(), opened().rules, grouping, disks(), 1);
    }

    Location scratch() throws IOException {
        return disks().locate(scratchUri);
    }

    /** Each attempt of a task writes under a name of its own, and only the attempt that Spark reports is taken. */
    Location newResult() throws IOException {
        return scratch().child(UUID.randomUUID().toString());
    }
}
