package io.taruca.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.data.Partitions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PartitionGroupsTest {
    private static List<String> table(int days, int stores) {
        return IntStream.range(0, days * stores)
                .mapToObj(i -> "d=" + i / stores + "/s=" + i % stores)
                .toList();
    }

    @Property(tries = 100)
    void eachWantedPartitionIsReachedOnceWithinTheLimitAndFewOthersAre(
            @ForAll @IntRange(min = 1, max = 15) int days,
            @ForAll @IntRange(min = 1, max = 40) int stores,
            @ForAll @IntRange(max = 100) int percent,
            @ForAll @IntRange(min = 1, max = 700) int limit,
            @ForAll Random random) {
        List<String> registered = table(days, stores);
        List<String> wanted =
                registered.stream().filter(any -> random.nextInt(100) < percent).toList();
        List<String> reached = new ArrayList<>();

        List<String> left = new PartitionGroups(3, folder -> {
                    List<String> beneath = registered.stream()
                            .filter(path -> Partitions.within(path, Set.of(folder)))
                            .toList();
                    return beneath.size() <= limit && reached.addAll(beneath);
                })
                .reach(wanted, registered);

        reached.addAll(left);
        assertThat(reached).containsAll(wanted).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(4 * wanted.size());
    }

    @Example
    void twoThousandPartitionsOfTwentyThousandTakeARequestForEachDay() {
        List<String> registered = table(1000, 20);
        List<String> requests = new ArrayList<>();

        assertThat(new PartitionGroups(3, requests::add).reach(registered.subList(0, 2000), registered))
                .isEmpty();

        assertThat(requests).hasSize(100).contains("d=0", "d=99");
    }
}
