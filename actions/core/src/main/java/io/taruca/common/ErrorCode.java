package io.taruca.common;

/** Every error that Taruca reports. The names are stable, and the runbook has a row for each. */
public enum ErrorCode {
    USAGE(Kind.USER),
    CONFIG_INVALID(Kind.USER),
    LOCATION_UNSUPPORTED(Kind.USER),
    LOAD_UNKNOWN(Kind.USER),
    STEP_ORDER(Kind.USER),
    LOAD_ID_REUSED(Kind.USER),
    LOCATION_TAKEN(Kind.USER),
    TABLE_UNSUPPORTED(Kind.USER),
    INPUT_CHANGED(Kind.USER),
    DEFINITION_CHANGED(Kind.USER),
    SCHEMA_INCOMPATIBLE(Kind.USER),
    TABLE_LAYOUT(Kind.USER),
    TABLE_NOT_EXTERNAL(Kind.USER),
    PARTITION_ELSEWHERE(Kind.USER),
    UNDO_BLOCKED(Kind.USER),
    UNDO_EXPIRED(Kind.USER),
    JOURNAL_VERSION(Kind.USER),
    SPARK_UNAVAILABLE(Kind.USER),
    HANDLER_MISSING(Kind.USER),

    INPUT_NOT_FOUND(Kind.DATA),
    INPUT_INCOMPLETE(Kind.DATA),
    INPUT_UNSUPPORTED(Kind.DATA),
    INPUT_REPEATED(Kind.DATA),
    DAY_OUT_OF_ORDER(Kind.DATA),
    INPUT_EMPTY(Kind.DATA),
    INPUT_NO_ROWS(Kind.DATA),
    INPUT_CORRUPT(Kind.DATA),
    INPUT_CHARSET(Kind.DATA),
    HEADER_MISSING_COLUMN(Kind.DATA),
    HEADER_REPEATED_COLUMN(Kind.DATA),
    ROW_FIELD_COUNT(Kind.DATA),
    ROW_MALFORMED(Kind.DATA),
    ROW_NOT_DATA(Kind.DATA),
    ROW_COUNT_MISMATCH(Kind.DATA),
    TOTAL_MISMATCH(Kind.DATA),
    FILE_NAME_MISMATCH(Kind.DATA),
    VALUE_INVALID(Kind.DATA),
    VALUE_OUT_OF_RANGE(Kind.DATA),
    VALUE_TOO_PRECISE(Kind.DATA),
    VALUE_AMBIGUOUS(Kind.DATA),
    VALUE_UNSTORABLE(Kind.DATA),
    VALUE_UNEXPECTED(Kind.DATA),
    DATE_INVALID(Kind.DATA),
    EXPRESSION_FAILED(Kind.DATA),
    PARTITION_VALUE_INVALID(Kind.DATA),
    PARTITION_MULTIPLE_VALUES(Kind.DATA),
    KEY_DUPLICATE(Kind.DATA),
    RULE_NOT_NULL(Kind.DATA),
    RULE_RANGE(Kind.DATA),
    RULE_LENGTH(Kind.DATA),
    RULE_PATTERN(Kind.DATA),
    RULE_UNIQUE(Kind.DATA),
    RULE_REFERENCES(Kind.DATA),
    RULE_CHECK(Kind.DATA),
    SCOPE_ALL_EXCLUDED(Kind.DATA),
    TOO_MANY_REJECTED(Kind.DATA),
    TOO_MANY_DELETED(Kind.DATA),
    LIMIT_EXCEEDED(Kind.DATA),

    STORAGE_FAILED(Kind.SYSTEM),
    STAGING_DAMAGED(Kind.SYSTEM),
    RECOVERY_NEEDED(Kind.SYSTEM),
    WRITE_CONFLICT(Kind.SYSTEM),
    LOCK_TIMEOUT(Kind.SYSTEM),
    LOCK_LOST(Kind.SYSTEM),
    SPARK_FAILED(Kind.SYSTEM),
    HIVE_FAILED(Kind.SYSTEM),
    IMPALA_FAILED(Kind.SYSTEM),
    ICEBERG_FAILED(Kind.SYSTEM),
    OOZIE_FAILED(Kind.SYSTEM),
    INTERNAL(Kind.SYSTEM);

    /** Whose error it is. */
    public enum Kind {
        SYSTEM(1),
        USER(2),
        DATA(3);

        private final int exitCode;

        Kind(int exitCode) {
            this.exitCode = exitCode;
        }

        public int exitCode() {
            return exitCode;
        }
    }

    private final Kind kind;

    ErrorCode(Kind kind) {
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}
