package io.taruca.mode;

import io.taruca.common.ValueStyle;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.io.Location;
import io.taruca.journal.Counts;
import java.time.Instant;
import org.immutables.value.Value;

/** One load's rows, to be merged by key into a table's. */
@Value.Immutable
@ValueStyle
public interface MergeJob {
    TableDefinition table();

    /** The schema to write, with the audit columns. */
    TableSchema schema();

    StoredRows stored();

    /** The folder with the input's typed rows, the excluded ones included, as Parquet. */
    Location incoming();

    /** What reading counted. Its written rows are those to merge. */
    Counts read();

    String loadId();

    /** What the audit columns get. */
    Instant time();

    /** The load's staging folder. */
    Location staging();

    /** Free for any use, and deleted afterwards. */
    Location scratch();

    /** The folder whose group and permissions new files get. */
    Location accessModel();
}
