package io.taruca.parse;

import io.taruca.common.ErrorCode;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.definition.Column;

/** Why a text is no value of its column. It has no stack trace, as a file may hold millions. */
public final class BadValue extends Exception {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String reason;
    private final String advice;

    /** {@code reason} completes "'x' in column c ...". */
    public BadValue(ErrorCode code, String reason, String advice) {
        super(reason, null, false, false);
        this.code = code;
        this.reason = reason;
        this.advice = advice;
    }

    static BadValue notA(Column column) {
        String setting = column.type().temporal() ? ColumnKey.FORMAT.of(column.name()) + " or " : "";
        return new BadValue(
                ErrorCode.VALUE_INVALID,
                "is not a valid " + column.type(),
                "Correct the file, or set " + setting + Key.INPUT_NULL_VALUE + " if this text stands for no value.");
    }

    static BadValue beyond(ErrorCode code, String reason, Column column) {
        return new BadValue(
                code,
                reason + " " + column.type(),
                "Correct the file, or use a wider " + ColumnKey.TYPE.of(column.name()) + ".");
    }

    public ErrorCode code() {
        return code;
    }

    public String reason() {
        return reason;
    }

    public String advice() {
        return advice;
    }
}
