package io.taruca.spill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.Parallel;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.DefinitionReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private static final TableSchema SCHEMA = DefinitionReader.read(new Settings(Config.of(Map.of("columns", "v"))))
            .inputSchema();

    @Property(tries = 20, seed = "3")
    void storesThatShareABudgetStayWithinItTogetherAndLoseNoRow(
            @ForAll @IntRange(min = 1, max = 6) int loads,
            @ForAll @IntRange(max = 100_000) int limit,
            @ForAll long seed)
            throws IOException {
        MemoryBudget budget = new MemoryBudget(limit, 1);
        List<RowStore> stores = Stream.generate(() -> new RowStore(StoreLayout.ofWholeRows("rows", SCHEMA), 1, budget))
                .limit(loads)
                .toList();
        SplittableRandom random = new SplittableRandom(seed);
        List<Long> written = new ArrayList<>();
        Row row = new Row(1);
        for (long line = 0; line < 500; line++) {
            Appender appender = stores.get(random.nextInt(loads)).appender();
            row.setOrigin(line);
            row.setString(0, "x".repeat(random.nextInt(1000)));
            appender.lane("g" + random.nextInt(5)).add(row);
            appender.flush();
            written.add(line);
            assertThat(budget.held()).isLessThanOrEqualTo(limit);
        }
        List<Long> found = new ArrayList<>();
        for (RowStore store : stores) {
            for (RowStore.Group group : store.groups()) {
                group.forEachRow(held -> found.add(held.origin()));
            }
            store.close();
        }
        assertThat(found).containsExactlyInAnyOrderElementsOf(written);
        assertThat(budget.held()).isZero();
    }

    @Test
    void severalLoadsTogetherKeepNoMoreThreadsAtWorkThanOneWouldEvenAfterAFailure() throws IOException {
        MemoryBudget budget = new MemoryBudget(0, 2);
        assertThatThrownBy(() -> budget.forEach(List.of(1, 2), 2, item -> {
                    throw new IOException("failed");
                }))
                .hasMessage("failed");
        AtomicInteger working = new AtomicInteger();
        List<Integer> seen = Collections.synchronizedList(new ArrayList<>());
        Parallel.forEach(
                List.of(1, 2, 3, 4),
                4,
                load -> budget.forEach(Collections.nCopies(10, load), 2, item -> {
                    seen.add(working.incrementAndGet());
                    LockSupport.parkNanos(1_000_000);
                    working.decrementAndGet();
                }));
        assertThat(seen).hasSize(40).isSubsetOf(1, 2);
    }
}
