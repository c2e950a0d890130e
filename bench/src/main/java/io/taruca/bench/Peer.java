package io.taruca.bench;

import java.util.Locale;
import java.util.OptionalDouble;

/** What Taruca is raced against. */
enum Peer {
    SPARK("Spark", true),
    DUCKDB("DuckDB", false),
    DELTA("Delta", true),
    ICEBERG("Iceberg", true),
    SPARK_ENGINE("Taruca with engine=spark", true),
    ONE_LAUNCHER("Taruca with step=load", false),
    UNTRACED("Taruca untraced", false);

    final String title;
    final boolean slow;

    Peer(String title, boolean slow) {
        this.title = title;
        this.slow = slow;
    }

    /** A peer in one case. {@code target} is how many times as fast as the peer Taruca should be. */
    record Rival(Peer peer, OptionalDouble target) {}

    Rival target(double ratio) {
        return new Rival(this, OptionalDouble.of(ratio));
    }

    /** Runs only if --peers names it. */
    Rival onRequest() {
        return new Rival(this, OptionalDouble.empty());
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
