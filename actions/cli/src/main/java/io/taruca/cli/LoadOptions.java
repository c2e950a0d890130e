package io.taruca.cli;

import io.taruca.config.Key;
import java.time.LocalDate;
import java.util.Map;
import javax.annotation.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that starts a load. */
final class LoadOptions {
    @Option(
            names = "--force",
            description = "Appends a file although it is in the table already, or merges a day after a later one.")
    boolean force;

    @Option(names = "--day", paramLabel = "DATE", description = "The business date, such as 2017-05-01.")
    @Nullable
    LocalDate day;

    @Option(names = "--feed", paramLabel = "NAME", description = "Whose day it is, in a table that several feeds load.")
    @Nullable
    String feed;

    Map<String, String> addTo(Map<String, String> overrides) {
        if (force) {
            overrides.put(Key.FORCE.toString(), "true");
        }
        if (day != null) {
            overrides.put(Key.BUSINESS_DATE.toString(), day.toString());
        }
        if (feed != null) {
            overrides.put(Key.FEED.toString(), feed);
        }
        return overrides;
    }
}
