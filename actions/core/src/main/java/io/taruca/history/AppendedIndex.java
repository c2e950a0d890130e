package io.taruca.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.Hashes;
import io.taruca.common.Parallel;
import io.taruca.common.ValueStyle;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.InputRecord;
import io.taruca.journal.Journal;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** Finds the changes that appended a file by its name, size or content, at a cost that does not grow with the history. */
public final class AppendedIndex {
    /** The last change that all three kinds of entry cover. The first release writes only one. */
    private static final String INDEXED_THROUGH = "indexed.json";

    /** A name that comes every day is compared with so many of its earlier files. */
    private static final int MOST_OF_A_NAME = 100;

    private static final int WRITES_AT_ONCE = 8;

    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableAppendedFile.class)
    interface AppendedFile {
        String sha256();

        String loadId();

        long sequence();

        @Nullable
        Long bytes();

        @Nullable
        String headSha256();

        @Nullable
        Map<String, String> given();
    }

    private final Journal journal;

    /** Thousands of a load's files may share a name, each in its own folder. */
    private final Map<String, Map<String, List<AppendedFile>>> byKeyAndHash = new HashMap<>();

    public AppendedIndex(Journal journal) {
        this.journal = journal;
    }

    /** No name holds a slash, so the three kinds of key cannot meet. */
    private static List<String> keysOf(InputRecord input) {
        return Arrays.asList(input.name() + "/" + input.size(), "/" + input.sha256(), input.name());
    }

    private Location file(String key) {
        return journal.root().child("files").child(Hashes.of(key) + ".json");
    }

    private List<AppendedFile> entries(String key) throws IOException {
        return Arrays.asList(journal.read(file(key), AppendedFile[].class).orElse(new AppendedFile[0]));
    }

    private List<AppendedFile> entries(String key, String sha256) throws IOException {
        Map<String, List<AppendedFile>> byHash = byKeyAndHash.get(key);
        if (byHash == null) {
            byHash = entries(key).stream().collect(groupingBy(AppendedFile::sha256));
            byKeyAndHash.put(key, byHash);
        }
        return byHash.getOrDefault(sha256, Collections.emptyList());
    }

    boolean hasNameAndSize(String name, long size) throws IOException {
        return file(name + "/" + size).exists();
    }

    List<AppendedFile> withContentOf(InputRecord input) throws IOException {
        List<AppendedFile> found = new ArrayList<>(entries(keysOf(input).get(0), input.sha256()));
        found.addAll(entries(keysOf(input).get(1), input.sha256()));
        return found;
    }

    /** Oldest first. */
    List<AppendedFile> withNameOf(InputRecord input) throws IOException {
        return entries(input.name());
    }

    /** Takes in the changes that an earlier release published. */
    void catchUp(TableLock lock) throws IOException {
        byKeyAndHash.clear();
        Location mark = lock.owner().child(INDEXED_THROUGH);
        long indexed = journal.read(mark, Long.class).orElse(0L);
        long last = lock.head().sequence();
        for (long sequence = indexed + 1; sequence <= last; sequence++) {
            Optional<Change> change = journal.change(sequence);
            if (change.isPresent()) {
                write(change.get(), lock);
            }
        }
        if (indexed < last) {
            lock.save(mark, last);
        }
    }

    public void add(Change change, TableLock lock) throws IOException {
        if (!change.appended().isEmpty()) {
            catchUp(lock);
            write(change, lock);
            lock.save(lock.owner().child(INDEXED_THROUGH), change.sequence());
        }
    }

    private void write(Change change, TableLock lock) throws IOException {
        Map<String, List<AppendedFile>> added = new TreeMap<>();
        for (InputRecord input : change.appended()) {
            AppendedFile entry = ImmutableAppendedFile.builder()
                    .sha256(input.sha256())
                    .loadId(change.loadId())
                    .sequence(change.sequence())
                    .bytes(input.size())
                    .headSha256(input.headSha256())
                    .given(input.given())
                    .build();
            keysOf(input)
                    .forEach(key -> added.computeIfAbsent(key, unused -> new ArrayList<>())
                            .add(entry));
        }
        Parallel.forEach(new ArrayList<>(added.entrySet()), change.appended().size() == 1 ? 1 : WRITES_AT_ONCE, key -> {
            Set<AppendedFile> entries = new LinkedHashSet<>(entries(key.getKey()));
            if (entries.addAll(key.getValue())) {
                int surplus = key.getKey().contains("/") ? 0 : Math.max(0, entries.size() - MOST_OF_A_NAME);
                lock.save(file(key.getKey()), entries.stream().skip(surplus).collect(toList()));
            }
        });
    }
}
