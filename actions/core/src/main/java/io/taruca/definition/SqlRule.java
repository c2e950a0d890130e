package io.taruca.definition;

import io.taruca.common.ValueStyle;
import java.io.Serializable;
import org.immutables.value.Value;

/** A Spark SQL condition that every row must meet. */
@Value.Immutable(builder = false)
@ValueStyle
public interface SqlRule extends Serializable {
    @Value.Parameter
    String name();

    @Value.Parameter
    String check();

    @Value.Parameter
    Severity onViolation();
}
