package io.taruca.engine;

import io.taruca.common.ValueStyle;
import java.util.Map;
import org.immutables.value.Value;

/** Where a run takes place. */
@Value.Immutable
@ValueStyle
public abstract class Host {
    public static Host local() {
        return ImmutableHost.builder().launcher(false).build();
    }

    /** {@code yarnOptions} tie a Spark application to the launcher's jars, queue and workflow. */
    public static Host launcher(Map<String, String> yarnOptions) {
        return ImmutableHost.builder().launcher(true).yarnOptions(yarnOptions).build();
    }

    /** Whether it is a container of Oozie's, whose disk vanishes with it. */
    public abstract boolean launcher();

    public abstract Map<String, String> yarnOptions();
}
