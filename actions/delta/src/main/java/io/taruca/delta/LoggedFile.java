package io.taruca.delta;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** A file as the log names it. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableLoggedFile.class)
interface LoggedFile {
    @Value.Parameter
    String uri();

    @Value.Parameter
    String partition();

    @Value.Parameter
    long size();

    @Value.Parameter
    @Nullable
    String statistics();
}
