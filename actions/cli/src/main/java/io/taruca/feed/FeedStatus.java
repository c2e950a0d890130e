package io.taruca.feed;

import io.taruca.common.ValueStyle;
import io.taruca.journal.LoadRecord;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.immutables.value.Value;

/** How one feed stands. A table that is loaded by submit has one without a schedule. */
@Value.Immutable
@ValueStyle
public abstract class FeedStatus {
    public abstract String table();

    /** Empty for a table's only feed. */
    public abstract String name();

    /** See {@link JobTables#identity}. */
    abstract String identity();

    public abstract String user();

    /** Its coordinator, or else its newest workflow. */
    public abstract String job();

    public abstract Optional<Feed> schedule();

    /** Whether its coordinator has come to its last day. */
    public abstract boolean ended();

    /** The day that its coordinator is loading now. */
    public abstract Optional<LocalDate> loading();

    public abstract Optional<LoadRecord> lastLoad();

    public abstract List<Fault> faults();
}
