package io.taruca.feed;

import io.taruca.common.ValueStyle;
import io.taruca.deploy.Oozie;
import java.time.Instant;
import org.immutables.value.Value;

/** What the parts of one look at the feeds share. */
@Value.Immutable
@ValueStyle
abstract class Survey {
    @Value.Parameter
    abstract Oozie oozie();

    @Value.Parameter
    abstract JobTables tables();

    @Value.Parameter
    abstract Commands commands();

    @Value.Parameter
    abstract Instant now();
}
