package io.taruca.check;

import io.taruca.common.ErrorCode;
import io.taruca.common.ValueStyle;
import io.taruca.definition.Severity;
import org.immutables.value.Value;

/** One thing wrong with one row. */
@Value.Immutable(builder = false)
@ValueStyle
public interface Violation {
    @Value.Parameter
    long origin();

    /** The column or the SQL rule; empty if it is the row as a whole. */
    @Value.Parameter
    String subject();

    @Value.Parameter
    Severity severity();

    @Value.Parameter
    ErrorCode code();

    @Value.Parameter
    String description();

    @Value.Parameter
    String advice();
}
