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

    /** For a main method, whose process runs nothing but Taruca, and one load at a time. */
    public Host owningProcess() {
        return ImmutableHost.copyOf(this).withOwnsProcess(true);
    }

    /** Whether the run may set the JVM's time zone and system properties. A library call may not. */
    @Value.Default
    public boolean ownsProcess() {
        return false;
    }

    /** Whether it is a container of Oozie's, whose disk vanishes with it. */
    public abstract boolean launcher();

    public abstract Map<String, String> yarnOptions();
}
