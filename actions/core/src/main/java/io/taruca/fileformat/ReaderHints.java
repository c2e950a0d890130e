package io.taruca.fileformat;

import io.taruca.data.TableSchema;
import java.util.Map;
import java.util.TreeMap;

/** File metadata that tells Spark and Hive which calendar and zone the dates and times are in. */
final class ReaderHints {
    private ReaderHints() {}

    static Map<String, String> of(TableSchema schema) {
        Map<String, String> hints = new TreeMap<>();
        hints.put("org.apache.spark.version", "3.5.0");
        hints.put("writer.date.proleptic", "true");
        hints.put("writer.proleptic", "true");
        hints.put("writer.time.zone", schema.timestampZone());
        hints.put("writer.zone.conversion.legacy", "false");
        return hints;
    }
}
