package io.taruca.spark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

class SharesTest {
    @Property(tries = 300, seed = "7")
    void everyTaskGetsRowsAndOnlyALargeGroupIsSpread(
            @ForAll @Size(min = 1, max = 30) List<@LongRange(min = 1, max = 1000) Long> bytes,
            @ForAll @IntRange(min = 1, max = 500) int packBytes,
            @ForAll @IntRange(min = 50, max = 500) int spreadBytes) {
        SortedMap<String, Long> sizes = new TreeMap<>();
        bytes.forEach(size -> sizes.put("g" + sizes.size(), size));
        Shares shares = new Shares(sizes, packBytes, spreadBytes);

        Map<Integer, List<Long>> groupsOfTask = new TreeMap<>();
        sizes.forEach((group, size) -> {
            Set<Integer> tasks = IntStream.range(0, 20)
                    .mapToObj(reader -> shares.taskOf(group, reader))
                    .collect(toSet());
            assertThat(tasks).hasSize((int) Math.max(1, size / spreadBytes));
            tasks.forEach(task -> groupsOfTask
                    .computeIfAbsent(task, unused -> new ArrayList<>())
                    .add(size));
        });

        assertThat(groupsOfTask.keySet())
                .containsExactlyElementsOf(
                        IntStream.range(0, shares.tasks()).boxed().toList());
        assertThat(groupsOfTask.values())
                .allMatch(groups -> groups.size() == 1
                        || groups.stream().mapToLong(Long::longValue).sum() <= packBytes);
    }
}
