package io.taruca.journal;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Parallel;
import io.taruca.io.FileInfo;
import io.taruca.io.ImmutableFileInfo;
import io.taruca.io.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A journal's file on an object store, as a folder of objects that are each written once. The last name counts. A name
 * begins with the sequence number that its writer knew, so what a stalled process writes never hides a later change.
 */
final class Versions {
    private static final int MOST_KEPT = 16;
    private static final int READ_ATTEMPTS = 10;

    /** What has been read or written, by its path. It spares two of a reading's three requests. */
    private final Map<String, String> texts = new ConcurrentHashMap<>();

    <T> Optional<T> read(Location file, Class<T> type) throws IOException {
        for (int attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
            List<FileInfo> versions = file.list();
            if (versions.isEmpty()) {
                return Optional.empty();
            }
            Location last = file.child(versions.get(versions.size() - 1).name());
            try {
                String text = texts.get(last.path());
                text = text == null ? last.readText() : text;
                texts.put(last.path(), text);
                return Optional.of(JournalJson.parse(text, last, type));
            } catch (FileNotFoundException replacedMeanwhile) {
                // The next listing has its successor.
            }
        }
        throw new FileNotFoundException("the versions of " + file + " vanish as they are read");
    }

    void save(Location file, long sequence, Object value) throws IOException {
        List<FileInfo> earlier = file.list();
        String known = String.format(Locale.ROOT, "%010d-", sequence);
        int turn = earlier.stream()
                .map(FileInfo::name)
                .filter(name -> name.startsWith(known))
                .mapToInt(name -> Integer.parseInt(name.split("-", 3)[1]) + 1)
                .max()
                .orElse(0);
        Location version = file.child(String.format(Locale.ROOT, "%s%09d-%s", known, turn, UUID.randomUUID()));
        String text = JournalJson.write(value);
        version.writeText(text);
        texts.put(version.path(), text);
        if (earlier.size() >= MOST_KEPT) {
            Parallel.forEach(
                    earlier.subList(0, earlier.size() - 1),
                    MOST_KEPT,
                    old -> file.child(old.name()).delete());
        }
    }

    /** The files in {@code folder}, each with the time of its newest version. */
    static List<FileInfo> list(Location folder) throws IOException {
        Map<String, Long> times = new TreeMap<>();
        folder.objects()
                .forEach(
                        (suffix, version) -> times.merge(suffix.split("/", 3)[1], version.modifiedMillis(), Math::max));
        // The store gives only whole seconds.
        return times.entrySet().stream()
                .<FileInfo>map(file -> ImmutableFileInfo.of(file.getKey(), false, 0, file.getValue() + 999))
                .collect(toList());
    }
}
