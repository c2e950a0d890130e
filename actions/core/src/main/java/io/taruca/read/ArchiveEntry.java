package io.taruca.read;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import java.io.Serializable;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** A file in a ZIP archive, with all that a task or a later step needs to read it without listing the archive again. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableArchiveEntry.class)
public abstract class ArchiveEntry implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Within the archive. */
    public abstract String path();

    public abstract long archiveSize();

    /** Of its local header. */
    public abstract long offset();

    public abstract long packedSize();

    public abstract long size();

    public abstract int method();

    public abstract long crc();

    @Value.Default
    public boolean ofFinishedJob() {
        return false;
    }

    /** If it does not look like one of the archive's data files, the glob that finds those. */
    public abstract @Nullable String dataGlob();
}
