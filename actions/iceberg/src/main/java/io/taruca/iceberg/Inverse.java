package io.taruca.iceberg;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.JournalJson;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** What an undo needs of one table's commit. It does not rest on a snapshot, which another tool may expire. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableInverse.class)
interface Inverse {
    List<FileEntry> removed();

    /** Their paths in the table, which a file keeps when an undo brings it back. */
    Set<String> added();

    /** The time of the snapshot that the commit followed. */
    long baseMillis();

    static String fileOf(TableRole role) {
        return "iceberg" + role.suffix() + ".json";
    }

    /** Empty if the change that kept the folder {@code kept} left that table alone. */
    static Optional<Inverse> in(Location kept, TableRole role) throws IOException {
        return JournalJson.read(kept.child(fileOf(role)), Inverse.class);
    }
}
