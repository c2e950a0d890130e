package io.taruca.config;

import java.util.Optional;

/**
 * What checking a definition needs to know of a table format. It is the lower half of {@code TableFormat}, which every
 * provider implements whole. A module lists its formats in {@code META-INF/services/io.taruca.config.FormatTraits}.
 *
 * <p>A provider is made whenever formats are looked up, so it has no state and loads no library until it is used.
 */
public interface FormatTraits {
    /** The value of the key {@code format}. */
    Format name();

    /** The format of its side tables: that of plain folders, unless it {@link #commitsSideTables}. */
    Format sideTables();

    /** Whether its side tables have its own format, and its commit adds and removes their files too. */
    default boolean commitsSideTables() {
        return false;
    }

    /** Notes what is wrong with the keys that only this format has. */
    default void check(Settings settings) {}

    /** What to do about a table that is to lie on S3, as a sentence. Empty if it may. */
    default Optional<String> whyNotOnObjectStore(Settings settings) {
        return Optional.of("Put the table on HDFS or on local disk. Only an Iceberg table may lie on S3.");
    }

    /** If its commit leaves nothing to register in {@code catalog}, a sentence that says where readers find the table. */
    default Optional<String> registeredByCommit(CatalogKind catalog, Settings settings) {
        return Optional.empty();
    }

    /** Whether a write replaces single rows by their key. Such a table has a key and no partitions. */
    default boolean writesRowsByKey() {
        return false;
    }

    /** Whether it keeps a timestamp as a clock reading, and not as an instant. */
    default boolean storesClockTimes() {
        return false;
    }

    /** The family of a column that states none. Empty if the format has no column families. */
    default Optional<String> defaultFamily() {
        return Optional.empty();
    }

    /** The flag that decides on {@code catalog} when the format's own flag is not set. */
    default Key generalFlag(CatalogKind catalog) {
        return catalog == CatalogKind.SPARK ? Key.USING_SPARK : Key.USING_HIVE;
    }

    /** Why {@code catalog} cannot register such a table, and what to do, as the rest of "FLAG is true, but". Empty if it can. */
    default Optional<String> whyNotIn(CatalogKind catalog) {
        return Optional.empty();
    }
}
