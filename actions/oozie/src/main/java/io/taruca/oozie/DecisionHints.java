package io.taruca.oozie;

import io.taruca.common.Texts;
import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.definition.TableDefinition;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.PartitionEffect;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Properties;

/**
 * What validation tells the workflow's decision nodes: hints for skipping nodes, with the flags that they rest on. Each
 * step still decides for itself.
 */
public final class DecisionHints {
    private DecisionHints() {}

    /** The name of the hint that says whether the table is registered in {@code catalog}. */
    public static String nameFor(CatalogKind catalog) {
        return Texts.lower(catalog.name());
    }

    static void write(TableDefinition table, LoadRecord record, ActionProperties properties) throws IOException {
        Properties output = new Properties();
        output.setProperty(
                "drop",
                String.valueOf(!table.merged() && record.partitions().stream().anyMatch(PartitionEffect::drops)));
        for (CatalogKind catalog : CatalogKind.values()) {
            output.setProperty(nameFor(catalog), String.valueOf(table.registers(catalog)));
            for (String flag : CatalogFlags.bearingOn(catalog)) {
                output.setProperty(flag, properties.get(flag).orElse(""));
            }
        }
        try (OutputStream out =
                Files.newOutputStream(Paths.get(System.getProperty("oozie.action.output.properties")))) {
            output.store(out, null);
        }
    }
}
