package io.taruca.journal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.data.TableRole;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** A finished file in staging. Its name is unique. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableDataFile.class)
public abstract class DataFile implements Serializable {
    private static final long serialVersionUID = 1L;

    @JsonProperty("part")
    public abstract TableRole role();

    public abstract String partition();

    public abstract String name();

    public abstract long size();

    public abstract long rows();

    /** Null unless its table's format keeps them. They are rows' values, so only a {@link Plan} has them. */
    @Value.Auxiliary
    public abstract @Nullable List<Bounds> bounds();

    /** As a lasting record may have them. */
    public static List<DataFile> withoutBounds(List<DataFile> files) {
        return files.stream()
                .map(file -> ImmutableDataFile.copyOf(file).withBounds((List<Bounds>) null))
                .collect(toList());
    }

    /** The file's path within its table. */
    public String path() {
        return partition().isEmpty() ? name() : partition() + "/" + name();
    }

    public String target() {
        return role().target(path());
    }

    public static Set<String> partitionsOf(Collection<DataFile> files) {
        return files.stream().map(DataFile::partition).collect(toSet());
    }
}
