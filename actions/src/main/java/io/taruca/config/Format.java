package io.taruca.config;

import io.taruca.common.Texts;

/** The name of a storage format, and the flags that register it. Its behaviour is in the storage package. */
public enum Format {
    PARQUET(Key.PARQUET_USING_SPARK, Key.USING_SPARK, Key.PARQUET_USING_HIVE, Key.USING_HIVE),
    ORC(Key.ORC_USING_SPARK, Key.USING_SPARK, Key.ORC_USING_HIVE, Key.USING_HIVE),
    AVRO(Key.AVRO_USING_SPARK, Key.USING_SPARK, Key.AVRO_USING_HIVE, Key.USING_HIVE),
    DELTA(Key.DELTA_USING_SPARK, Key.USING_SPARK, Key.DELTA_USING_HIVE, Key.USING_HIVE),
    HBASE(Key.HBASE_USING_SPARK, Key.USING_SPARK_FOR_HBASE, Key.HBASE_USING_HIVE, Key.USING_HIVE_FOR_HBASE);

    private final Key spark;
    private final Key sparkFallback;
    private final Key hive;
    private final Key hiveFallback;

    Format(Key spark, Key sparkFallback, Key hive, Key hiveFallback) {
        this.spark = spark;
        this.sparkFallback = sparkFallback;
        this.hive = hive;
        this.hiveFallback = hiveFallback;
    }

    /** The key that decides whether this format is registered in {@code catalog}. */
    public Key flag(CatalogKind catalog, Config config) {
        Key own = catalog == CatalogKind.SPARK ? spark : hive;
        if (config.stated(own).isPresent()) {
            return own;
        }
        return catalog == CatalogKind.SPARK ? sparkFallback : hiveFallback;
    }

    /** Whether rows are addressed by key, and not kept in partition folders. */
    public boolean keyed() {
        return this == HBASE;
    }

    /** Whether it keeps a timestamp as a clock reading, and not as an instant. */
    public boolean storesClockTimes() {
        return this == ORC || this == HBASE;
    }

    /** Side tables are plain files. */
    public Format ofSideTables() {
        return this == DELTA || this == HBASE ? PARQUET : this;
    }

    @Override
    public String toString() {
        return Texts.lower(name());
    }
}
