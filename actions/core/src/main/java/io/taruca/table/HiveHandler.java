package io.taruca.table;

import io.taruca.common.ValueStyle;
import org.immutables.value.Value;

/** The classes through which Hive reads a table that is no plain folder of files. */
@Value.Immutable
@ValueStyle
public abstract class HiveHandler {
    /** The table property that names the handler, which is all that STORED BY sets. */
    public static final String PROPERTY = "storage_handler";

    public abstract String handler();

    public abstract String inputFormat();

    /** As it follows SERDE in a statement. */
    public abstract String serde();

    /** Hive takes a handler's own output format only from STORED BY. With this one, an INSERT fails. */
    public String formats() {
        return "INPUTFORMAT '" + inputFormat()
                + "' OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HivePassThroughOutputFormat'";
    }

    /** Unlike STORED BY, this records the formats, without which Hive would never let a column be added. */
    public ImmutableRegistration.Builder registration() {
        return ImmutableRegistration.builder()
                .clause("ROW FORMAT SERDE " + serde() + " STORED AS " + formats())
                .putProperties(PROPERTY, handler())
                .handler(this);
    }
}
