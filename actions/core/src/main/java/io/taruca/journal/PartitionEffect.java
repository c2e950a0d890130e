package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import org.immutables.value.Value;

/** What a load does to one partition. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutablePartitionEffect.class)
public interface PartitionEffect {
    String CREATED = "created";
    String REPLACED = "replaced";
    String APPENDED = "appended";
    String DROPPED = "dropped";

    @Value.Parameter
    String path();

    @Value.Parameter
    String action();

    /** In the files that the load writes there. */
    @Value.Parameter
    long rows();

    default boolean drops() {
        return action().equals(REPLACED) || action().equals(DROPPED);
    }

    /** What its undo does. The rows that come back are not counted. */
    default PartitionEffect inverse() {
        return ImmutablePartitionEffect.of(
                path(), action().equals(CREATED) ? DROPPED : action().equals(DROPPED) ? CREATED : REPLACED, 0);
    }
}
