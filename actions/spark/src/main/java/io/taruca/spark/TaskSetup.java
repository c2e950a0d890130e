package io.taruca.spark;

import io.taruca.config.Settings;
import io.taruca.definition.TableDefinition;
import io.taruca.engine.EmbeddedEngine;
import io.taruca.engine.Grouping;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.Serializable;
import java.util.TreeMap;
import java.util.UUID;
import javax.annotation.Nullable;

/** What a task needs to run Taruca's code on any machine: the definition, and a folder for its results. */
final class TaskSetup implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TableDefinition table;
    private final TreeMap<String, String> hadoopSettings;
    private final String scratchUri;
    private transient @Nullable FileSystems fileSystems;

    TaskSetup(TableDefinition table, Settings settings, Location scratch) {
        this.table = table;
        this.hadoopSettings = new TreeMap<>(settings.hadoop());
        this.scratchUri = scratch.uri();
    }

    TableDefinition table() {
        return table;
    }

    FileSystems fileSystems() {
        if (fileSystems == null) {
            fileSystems = new FileSystems(hadoopSettings);
        }
        return fileSystems;
    }

    EmbeddedEngine engine(Grouping grouping) throws IOException {
        return new EmbeddedEngine(table, grouping, fileSystems(), scratch(), 1);
    }

    Location scratch() throws IOException {
        return fileSystems().locate(scratchUri);
    }

    /** Each attempt of a task writes under a name of its own, and only the attempt that Spark reports is taken. */
    Location newResult() throws IOException {
        return scratch().child(UUID.randomUUID().toString());
    }
}
