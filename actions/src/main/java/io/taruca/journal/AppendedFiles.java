package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.Hashes;
import io.taruca.common.ValueStyle;
import io.taruca.fs.Location;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.immutables.value.Value;

/** Knows which input files are in an append-only table, at a cost that does not grow with its history. */
public final class AppendedFiles {
    private final Journal journal;

    public AppendedFiles(Journal journal) {
        this.journal = journal;
    }

    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableAppendedFile.class)
    interface AppendedFile {
        @Value.Parameter
        String sha256();

        @Value.Parameter
        String loadId();

        @Value.Parameter
        long sequence();
    }

    /** Keyed by name and size, so that a new file is known to be new before it is read. */
    private Location index(String name, long size) {
        return journal.root().child("files").child(Hashes.of(name + "/" + size) + ".json");
    }

    private List<AppendedFile> entries(String name, long size) throws IOException {
        return Arrays.asList(
                Journal.read(index(name, size), AppendedFile[].class).orElse(new AppendedFile[0]));
    }

    public boolean mayHold(String name, long size) throws IOException {
        return index(name, size).exists();
    }

    /** The load, other than {@code ownId}, through which this file is in the table now. */
    public Optional<String> loadOf(InputRecord input, String ownId) throws IOException {
        for (AppendedFile entry : entries(input.name(), input.size())) {
            if (entry.sha256().equals(input.sha256())
                    && !entry.loadId().equals(ownId)
                    && journal.record(entry.loadId())
                            .filter(record -> record.isLatest(entry.sequence()))
                            .isPresent()) {
                return Optional.of(entry.loadId());
            }
        }
        return Optional.empty();
    }

    void add(Change change, Session session) throws IOException {
        for (InputRecord input : change.appended()) {
            Set<AppendedFile> entries = new LinkedHashSet<>(entries(input.name(), input.size()));
            entries.add(ImmutableAppendedFile.of(input.sha256(), change.loadId(), change.sequence()));
            session.save(index(input.name(), input.size()), entries);
        }
    }
}
