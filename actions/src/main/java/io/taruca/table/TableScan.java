package io.taruca.table;

import io.taruca.common.ValueStyle;
import io.taruca.io.Location;
import org.immutables.value.Value;

/** A folder that Spark reads with one of its data sources. */
@Value.Immutable(builder = false)
@ValueStyle
public interface TableScan {
    @Value.Parameter
    String format();

    @Value.Parameter
    Location location();

    /** False if the source keeps its own schema and takes no other. */
    @Value.Parameter
    boolean takesSchema();
}
