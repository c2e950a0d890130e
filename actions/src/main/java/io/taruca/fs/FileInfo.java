package io.taruca.fs;

import io.taruca.common.ValueStyle;
import org.immutables.value.Value;

@Value.Immutable(builder = false)
@ValueStyle
public abstract class FileInfo {
    @Value.Parameter
    public abstract String name();

    @Value.Parameter
    public abstract boolean folder();

    @Value.Parameter
    public abstract long size();

    @Value.Parameter
    public abstract long modifiedMillis();

    /** Hive and Spark skip these names. */
    public boolean hidden() {
        return name().startsWith("_") || name().startsWith(".");
    }
}
