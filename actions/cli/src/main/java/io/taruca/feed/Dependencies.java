package io.taruca.feed;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which feeds wait for the markers of which others. */
final class Dependencies {
    private final Map<Coordinator, Pattern> markers = new LinkedHashMap<>();
    private final Map<String, Integer> depths = new HashMap<>();

    Dependencies(List<Coordinator> coordinators, JobTables tables) throws IOException {
        for (Coordinator coordinator : coordinators) {
            tables.of(coordinator.properties())
                    .flatMap(table -> table.definition().marker())
                    .ifPresent(marker -> markers.put(coordinator, pattern(marker)));
        }
    }

    static Pattern pattern(String marker) {
        return Pattern.compile(Arrays.stream(FeedLoads.pathOf(marker).split("\\{[^{}]*}", -1))
                .map(Pattern::quote)
                .collect(joining("[^/]+")));
    }

    /** A coordinator whose loads write {@code flag} as their marker. */
    Optional<Coordinator> writerOf(String flag) {
        String path = FeedLoads.pathOf(flag);
        return markers.entrySet().stream()
                .filter(marker -> marker.getValue().matcher(path).matches())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Higher than that of every feed that it waits for. */
    int depth(Coordinator coordinator) {
        Integer known = depths.putIfAbsent(coordinator.id(), 0);
        if (known != null) {
            return known;
        }
        int depth = 0;
        for (String flag : coordinator.feed().flags(coordinator.feed().firstDay())) {
            depth = Math.max(
                    depth, writerOf(flag).map(writer -> depth(writer) + 1).orElse(0));
        }
        depths.put(coordinator.id(), depth);
        return depth;
    }
}
