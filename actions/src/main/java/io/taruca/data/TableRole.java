package io.taruca.data;

import io.taruca.config.Key;

/** A table, and its two side tables. */
public enum TableRole {
    MAIN("", Key.CREATE_TABLE, ""),
    QUALITY("_dq", Key.CREATE_DQ_TABLE, "dq_control_id"),
    OLD_VALUES("_oldvalue", Key.CREATE_OLD_VALUE_TABLE, "mdm_columnname");

    private final String suffix;
    private final Key createSwitch;
    private final String partitionColumn;

    TableRole(String suffix, Key createSwitch, String partitionColumn) {
        this.suffix = suffix;
        this.createSwitch = createSwitch;
        this.partitionColumn = partitionColumn;
    }

    /** Of a side table. */
    public String partitionColumn() {
        return partitionColumn;
    }

    /** Follows the table's name, and its location. */
    public String suffix() {
        return suffix;
    }

    public Key createSwitch() {
        return createSwitch;
    }

    /** A target: the text that leads from the table's location to {@code path} in this part. */
    public String target(String path) {
        return path.isEmpty() ? suffix : suffix + "/" + path;
    }
}
