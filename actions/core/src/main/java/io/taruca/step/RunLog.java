package io.taruca.step;

import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.journal.ImmutableLoadRecord;
import io.taruca.journal.LoadRecord;
import java.util.LinkedHashSet;
import java.util.Set;

/** A run's log. It keeps the warnings for the history, and in a launcher it shows no row's values. */
final class RunLog implements Log {
    private static final int MOST_WARNINGS = 100;

    private final Log log;
    private final boolean showsValues;
    private final Set<String> warnings = new LinkedHashSet<>();

    RunLog(Log log, boolean showsValues) {
        this.log = log;
        this.showsValues = showsValues;
    }

    @Override
    public synchronized void info(String message) {
        String impersonal = Texts.oneLine(Texts.withoutValues(message));
        if (message.startsWith(WARNING) && warnings.size() <= MOST_WARNINGS) {
            warnings.add(
                    warnings.size() < MOST_WARNINGS
                            ? impersonal.substring(WARNING.length())
                            : "There were further warnings, which only the log has.");
        }
        log.info(showsValues ? Texts.oneLine(Texts.withValues(message)) : impersonal);
    }

    @Override
    public void progress(String message) {
        log.progress(message);
    }

    /** {@code record} with this run's warnings after its own. */
    synchronized ImmutableLoadRecord addTo(LoadRecord record) {
        return ImmutableLoadRecord.builder()
                .from(record)
                .addAllWarnings(warnings)
                .build();
    }

    synchronized Set<String> warnings() {
        return new LinkedHashSet<>(warnings);
    }
}
