package io.taruca.io;

import io.taruca.common.ValueStyle;
import javax.annotation.Nullable;
import org.immutables.value.Value;

@Value.Immutable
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

    /** What it is if it is neither a file nor a folder, such as "a link to nothing". */
    public abstract @Nullable String oddity();

    /** Hive and Spark skip these names. */
    public boolean hidden() {
        return name().startsWith("_") || name().startsWith(".");
    }
}
