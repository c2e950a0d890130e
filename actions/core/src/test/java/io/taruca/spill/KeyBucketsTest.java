package io.taruca.spill;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.data.Batch;
import io.taruca.data.KeyTable;
import io.taruca.data.Keys;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.DefinitionReader;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyBucketsTest {
    private static final TableSchema SCHEMA = DefinitionReader.read(
                    new Settings(Config.of(Map.of("columns", "text,number,rest", "column.number.type", "bigint"))))
            .inputSchema();
    private static final int[] KEY = {0, 1};

    private static String text(Row row, int... columns) {
        return Arrays.stream(columns)
                .mapToObj(i -> row.isNull(i)
                        ? "null"
                        : "'" + row.text(i, SCHEMA.fields().get(i).type(), ZoneOffset.UTC))
                .collect(joining("|"));
    }

    private static Batch batch(Random random, long firstOrigin) {
        Batch batch = new Batch(3);
        batch.reset(random.nextInt(3000));
        int bits = random.nextInt(64);
        for (int i = 0; i < batch.size(); i++) {
            Row row = new Row(batch).at(i);
            row.setOrigin(firstOrigin + i);
            row.setString(
                    0,
                    random.nextInt(50) == 0 ? null : "k".repeat(random.nextInt(45)) + "\0".repeat(random.nextInt(2)));
            row.setNumber(1, random.nextInt(3) == 0 ? random.nextLong() >> bits : random.nextInt(3) - 1);
            row.setString(2, random.nextBoolean() ? null : "ñ".repeat(random.nextInt(200)));
        }
        return batch;
    }

    @Property(tries = 15)
    void everyRowWithAKeyComesBackAndATableNumbersItsKeyAsAMapWould(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Map<Long, String> expected = new TreeMap<>();
        Map<Long, String> found = new TreeMap<>();
        Map<String, String> placeOfKey = new HashMap<>();
        Map<String, String> keyAtPlace = new HashMap<>();
        try (RowStore store = new RowStore(
                StoreLayout.ofWholeRows("rows", SCHEMA), 1, new MemoryBudget(random.nextInt(200_000), 1))) {
            KeyBuckets buckets = new KeyBuckets(store, KEY);
            for (int first = 0; first < 12_000; first += 3000) {
                Batch batch = batch(random, first);
                IntStream.range(0, batch.size())
                        .mapToObj(i -> new Row(batch).at(i))
                        .filter(row -> !row.isNull(0))
                        .forEach(row -> expected.put(row.origin(), text(row, 0, 1, 2)));
                buckets.add(batch);
            }
            buckets.flush();

            for (RowStore.Group bucket : store.groups()) {
                Keys keys = new Keys(SCHEMA, KEY);
                KeyTable table = new KeyTable(keys);
                bucket.forEachLargeBatch(batch -> {
                    keys.read(batch);
                    for (int i = 0; i < batch.size(); i++) {
                        Row row = new Row(batch).at(i);
                        String place = bucket.name() + " " + table.add(keys, i, 0);
                        assertThat(found.put(row.origin(), text(row, 0, 1, 2))).isNull();
                        assertThat(keys.hashOf(row)).isEqualTo(keys.hash(i));
                        assertThat(placeOfKey.computeIfAbsent(text(row, KEY), unused -> place))
                                .isEqualTo(place);
                        assertThat(keyAtPlace.computeIfAbsent(place, unused -> text(row, KEY)))
                                .isEqualTo(text(row, KEY));
                    }
                });
            }
        }
        assertThat(found).isEqualTo(expected);
    }
}
