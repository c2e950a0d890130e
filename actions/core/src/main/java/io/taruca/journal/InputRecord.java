package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.io.FileSystems;
import io.taruca.read.ArchiveEntry;
import io.taruca.read.InputFile;
import java.io.IOException;
import java.util.Map;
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

    /** In an appending table, its {@link InputFile#givenValues}. Null if the first release loaded it. */
    public abstract @Nullable Map<String, String> given();

    /** The hash of its first 64 KB. */
    public abstract @Nullable String headSha256();

    /** Which of its load's partitions, in their order, have rows of it: a bit each, in Base64. */
    public abstract @Nullable String reach();

    /** Set if it lies in an archive. Then {@link #uri} leads through that, and {@link #modifiedMillis} is the archive's. */
    public abstract @Nullable ArchiveEntry archiveEntry();

    public InputFile file(FileSystems fileSystems) throws IOException {
        return InputFile.restore(fileSystems, uri(), size(), modifiedMillis(), archiveEntry());
    }

    public String name() {
        return uri().substring(uri().lastIndexOf('/') + 1);
    }

    /** What makes two files the same file, wherever they lie. */
    public String identity() {
        return name() + "/" + sha256();
    }

    public static ImmutableInputRecord of(InputFile file, String sha256) {
        return ImmutableInputRecord.builder()
                .uri(file.location().uri())
                .size(file.size())
                .modifiedMillis(file.modifiedMillis())
                .sha256(sha256)
                .archiveEntry(file.entry().orElse(null))
                .build();
    }
}
