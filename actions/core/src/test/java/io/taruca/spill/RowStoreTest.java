package io.taruca.spill;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.Machine;
import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.DefinitionReader;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RowStoreTest {
    private static final TableSchema SCHEMA = DefinitionReader.read(new Settings(Config.of(Map.of("columns", "v"))))
            .inputSchema();

    @Property(tries = 40, seed = "11")
    void eachGroupGivesItsRowsBackInOrderWhateverWasSpilt(
            @ForAll @IntRange(min = 1, max = 200) int groups,
            @ForAll @IntRange(min = 1, max = 500) int budgetKilobytes,
            @ForAll long seed)
            throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        Map<String, List<String>> expected = new TreeMap<>();
        Map<String, List<String>> found = new TreeMap<>();
        try (RowStore store = new RowStore(
                StoreLayout.ofWholeRows("rows", SCHEMA), (int) (Machine.HEAP / 12 / 1024 / budgetKilobytes))) {
            Appender appender = store.appender();
            Row row = new Row(1);
            for (int line = 0; line < 5000; line++) {
                String group = "g" + random.nextInt(groups);
                String value = "x".repeat(random.nextInt(300));
                row.setOrigin(line);
                row.setString(0, value);
                appender.lane(group).add(row);
                expected.computeIfAbsent(group, unused -> new ArrayList<>()).add(line + value);
            }
            appender.flush();
            for (RowStore.Group group : store.groups()) {
                group.forEachRow(held -> found.computeIfAbsent(group.name(), unused -> new ArrayList<>())
                        .add(held.origin() + held.text(0, ColumnType.STRING, ZoneOffset.UTC)));
            }
        }
        assertThat(found).isEqualTo(expected);
    }
}
