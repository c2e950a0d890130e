package io.taruca.data;

import io.taruca.config.Key;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** Which of a definition's tables: the main one, or one of the two side tables that lie beside it. */
public enum TableRole {
    MAIN("", Key.CREATE_TABLE, ""),
    QUALITY("_dq", Key.CREATE_DQ_TABLE, "dq_control_id"),
    OLD_VALUES("_oldvalue", Key.CREATE_OLD_VALUE_TABLE, "mdm_columnname");

    public static final Set<TableRole> SIDE_TABLES = Collections.unmodifiableSet(EnumSet.of(QUALITY, OLD_VALUES));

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

    /** A target: the text that leads from the table's location to {@code path} in this table. */
    public String target(String path) {
        return path.isEmpty() ? suffix : suffix + "/" + path;
    }
}
