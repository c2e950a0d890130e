package io.taruca.mode;

import io.taruca.check.DuplicateSearch;
import io.taruca.common.Machine;
import io.taruca.data.Keys;
import io.taruca.spill.BucketStage;
import io.taruca.spill.KeyBuckets;
import io.taruca.spill.RowStore;
import io.taruca.spill.Stage;
import io.taruca.spill.StoreLayout;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Tells by its hash that a key is not among the input's: a Bloom filter of one word a key, for each bucket. */
final class KeyFilter implements Stage.Result<KeyFilter> {
    private static final long serialVersionUID = 1L;
    private static final int KEYS_A_WORD = 3;
    /** A fuller filter only lets more keys pass. */
    private static final int MOST_WORDS =
            (int) Math.max(1, Math.min(64L << 20, Machine.HEAP / 32) / Long.BYTES / KeyBuckets.COUNT);

    private final long[][] buckets = new long[KeyBuckets.COUNT][];

    private KeyFilter() {}

    /** Of the {@code key} columns in {@code store}, which holds its rows in the buckets of those. */
    static KeyFilter of(StoreLayout store, int[] key, Stage.Runner engine) throws IOException {
        return engine.run(new Filling(store, key), engine.groups(store), new KeyFilter());
    }

    static KeyFilter of(DuplicateSearch search, Stage.Runner engine) throws IOException {
        return of(search.values(), search.values().columns(), engine);
    }

    static KeyFilter passingAll() {
        KeyFilter filter = new KeyFilter();
        Arrays.fill(filter.buckets, new long[] {-1});
        return filter;
    }

    boolean mayHold(long hash) {
        long[] words = buckets[KeyBuckets.of(hash)];
        return words != null && (words[word(hash, words.length)] & bits(hash)) == bits(hash);
    }

    private static int word(long hash, int words) {
        return (int) ((((hash >>> Integer.SIZE) & 0xFFFFFF) * words) >>> 24);
    }

    /** A shift takes the lowest six bits of its distance. */
    private static long bits(long hash) {
        return 1L << hash | 1L << (hash >>> 6) | 1L << (hash >>> 12) | 1L << (hash >>> 18);
    }

    @Override
    public KeyFilter plus(KeyFilter other) {
        Arrays.setAll(buckets, i -> buckets[i] != null ? buckets[i] : other.buckets[i]);
        return this;
    }

    private static final class Filling implements BucketStage<KeyFilter> {
        private static final long serialVersionUID = 1L;

        private final StoreLayout store;
        private final int[] key;
        private final int mostWords = MOST_WORDS;

        Filling(StoreLayout store, int[] key) {
            this.key = key;
            this.store = store;
        }

        @Override
        public List<StoreLayout> reads() {
            return Collections.singletonList(store);
        }

        @Override
        public KeyFilter run(String name, Workbench bench) throws IOException {
            RowStore.Group bucket = bench.store(store).group(name);
            AtomicLong count = new AtomicLong();
            bucket.forEachBatch(batch -> count.addAndGet(batch.size()));
            long[] words = new long[(int) Math.min(mostWords, count.get() / KEYS_A_WORD + 1)];
            Keys keys = new Keys(store.schema(), key);
            KeyFilter filter = new KeyFilter();
            bucket.forEachBatch(batch -> {
                keys.read(batch);
                filter.buckets[KeyBuckets.of(keys.hash(0))] = words;
                for (int row = 0; row < batch.size(); row++) {
                    words[word(keys.hash(row), words.length)] |= bits(keys.hash(row));
                }
            });
            return filter;
        }
    }
}
