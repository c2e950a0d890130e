package io.taruca.table;

import io.taruca.common.ValueStyle;
import java.util.List;
import org.immutables.value.Value;

/** The data files from which a table's rows can be read. They have the format of {@link TableFormat#files}. */
@Value.Immutable(builder = false)
@ValueStyle
public interface TableScan {
    @Value.Parameter
    List<StoredFile> files();

    /** Whether the table has a schema of its own that fits the definition, so that further columns in a file do not count. */
    @Value.Parameter
    boolean declaresColumns();
}
