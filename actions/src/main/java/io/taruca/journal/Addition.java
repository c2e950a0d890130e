package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import java.util.Map;
import org.immutables.value.Value;

/** One rename that brings a file or folder into the table. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableAddition.class)
public interface Addition {
    /** Within the change's payload. */
    @Value.Parameter
    String source();

    /** See {@link Part#target}. */
    @Value.Parameter
    String target();

    /** As {@link Location#fileSizes} gives them. */
    @Value.Parameter
    Map<String, Long> fileSizes();
}
