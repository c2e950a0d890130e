package io.taruca.data;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The columns in which a master or reference table says when, and by which load, each row came and changed. */
public final class Audit {
    public static final String INSERTED_AT = "mdm_fhnew";
    public static final String INSERTED_BY = "mdm_processnew";
    public static final String CHANGED_AT = "mdm_fhchange";
    public static final String CHANGED_BY = "mdm_processchange";
    public static final String STATUS = "mdm_statusreg";
    public static final int LIVE = 2;
    public static final int DELETED = -1;

    public static final List<Field> FIELDS = Collections.unmodifiableList(Arrays.asList(
            Field.of(INSERTED_AT, ColumnType.TIMESTAMP),
            Field.of(INSERTED_BY, ColumnType.STRING),
            Field.of(CHANGED_AT, ColumnType.TIMESTAMP),
            Field.of(CHANGED_BY, ColumnType.STRING),
            Field.of(STATUS, ColumnType.INT)));

    private Audit() {}

    /** Milliseconds are what every format holds. */
    public static Instant storable(Instant time) {
        return Instant.ofEpochMilli(time.toEpochMilli());
    }

    /** The {@link #FIELDS} of a new row. */
    public static Row ofInsert(String loadId, Instant time) {
        Row row = new Row(FIELDS.size());
        row.setNumber(0, Row.micros(storable(time)));
        row.setString(1, loadId);
        row.setNumber(FIELDS.size() - 1, LIVE);
        return row;
    }
}
