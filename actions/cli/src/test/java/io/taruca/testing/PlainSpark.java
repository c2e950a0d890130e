package io.taruca.testing;

import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;

/** A session that Taruca has not made, to compare with. It has no metastore, and so starts quickly. */
public final class PlainSpark {
    private PlainSpark() {}

    public static SparkSession.Builder in(Path dir) {
        return SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 1)
                .config("spark.sql.warehouse.dir", dir.resolve("host").toString());
    }
}
