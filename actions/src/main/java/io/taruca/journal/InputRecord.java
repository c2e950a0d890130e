package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** An input file as it was read. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableInputRecord.class)
public abstract class InputRecord {
    public abstract String uri();

    public abstract long size();

    public abstract long modifiedMillis();

    public abstract String sha256();

    /** Set when the file was skipped, to the load that had appended it. */
    public abstract @Nullable String alreadyLoadedBy();

    public String name() {
        return uri().substring(uri().lastIndexOf('/') + 1);
    }

    /** What makes two files the same file, wherever they lie. */
    public String identity() {
        return name() + "/" + sha256();
    }
}
