package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import java.io.Serializable;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/**
 * What one column of a data file holds. A bound is exact, except that a long string's is a shorter one beyond it. It is
 * spelt as in SQL, a float as its double and a timestamp as an ISO instant. It is null if none can be given.
 */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableBounds.class)
public interface Bounds extends Serializable {
    @Value.Parameter
    String column();

    @Value.Parameter
    long nulls();

    @Value.Parameter
    @Value.Redacted
    @Nullable
    String min();

    @Value.Parameter
    @Value.Redacted
    @Nullable
    String max();
}
