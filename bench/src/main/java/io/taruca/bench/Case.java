package io.taruca.bench;

import static io.taruca.bench.Peer.DUCKDB;
import static io.taruca.bench.Peer.ICEBERG;
import static io.taruca.bench.Peer.ONE_LAUNCHER;
import static io.taruca.bench.Peer.SPARK;
import static io.taruca.bench.Peer.SPARK_ENGINE;
import static io.taruca.bench.Peer.UNTRACED;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** Every case, with its input, its peers and its targets. */
enum Case {
    LARGE,
    LARGE_CATALOG,
    SMALL,
    SMALL_CATALOG,
    PARTITIONS,
    ORC,
    AVRO,
    DELTA,
    WIDE,
    GZIP,
    MANY_FILES,
    FROM_JSON,
    FROM_PARQUET,
    FROM_ORC,
    FROM_AVRO,
    DERIVE,
    COMPACT,
    DELETE,
    MERGE,
    MERGE_SPREAD,
    MERGE_ONE,
    MERGE_FULL,
    ICEBERG_LARGE,
    ICEBERG_SMALL,
    ICEBERG_MERGE,
    ICEBERG_HISTORY,
    MERGE_SMALL_HEAP,
    MERGE_TRACED,
    FORMS,
    SCALE,
    SCALE_PARTITIONS,
    SCALE_MERGE,
    KILLS,
    CONCURRENT,
    OOZIE,
    COMMANDS,
    HBASE,
    REGISTRATION,
    CHART;

    static List<Case> races() {
        return List.copyOf(EnumSet.range(LARGE, MERGE_FULL));
    }

    Outcome run(Run run) throws Exception {
        Data large = run.data(10_000_000, 24);
        Data medium = run.data(3_000_000, 24);
        Data small = run.data(10_000, 24);
        Data wide = run.data(300_000, 24, 200, 1, false);
        return switch (this) {
            case LARGE ->
                new Loads(run, large)
                        .race(
                                SPARK.target(3),
                                DUCKDB.target(1.2),
                                SPARK_ENGINE.onRequest(),
                                Peer.DELTA.onRequest(),
                                ICEBERG.onRequest());
            case LARGE_CATALOG -> new Loads(run, large).inCatalog().race(SPARK.target(4.5));
            case SMALL ->
                new Loads(run, small)
                        .race(SPARK.target(5), DUCKDB.onRequest(), Peer.DELTA.onRequest(), ICEBERG.onRequest());
            case SMALL_CATALOG -> new Loads(run, small).inCatalog().race(SPARK.target(3.5));
            case PARTITIONS ->
                new Loads(run, run.data(2_000_000, 1500)).shuffled().race(SPARK.target(7), DUCKDB.target(1));
            case ORC, AVRO -> new Loads(run, medium).into(toString()).race(SPARK.target(4));
            case DELTA -> new Loads(run, medium).into("delta").race(SPARK.target(6));
            case WIDE -> new Loads(run, wide).race(SPARK.target(7), DUCKDB.target(1));
            case GZIP -> new Loads(run, run.data(3_000_000, 24, 10, 1, true)).race(SPARK.target(2));
            case MANY_FILES ->
                new Loads(run, run.data(3_000_000, 24, 10, 1000, false)).race(SPARK.target(7), DUCKDB.target(1));
            case FROM_JSON, FROM_PARQUET, FROM_ORC, FROM_AVRO ->
                new Loads(run, medium)
                        .from(toString().substring("from-".length()))
                        .race(SPARK.target(4));
            case DERIVE -> new Derivation(run, large).race(SPARK.target(3));
            case COMPACT -> new Rewrites(run, large).compact(Peer.DELTA.target(2));
            case DELETE -> new Rewrites(run, large).delete(Peer.DELTA.target(2));
            case MERGE -> new Merges(run, large, Changes.TWO_PARTITIONS).race(Peer.DELTA.target(5));
            case MERGE_SPREAD -> new Merges(run, large, Changes.SPREAD).race(Peer.DELTA.target(5), DUCKDB.target(0.7));
            case MERGE_ONE -> new Merges(run, large, Changes.ONE).race(Peer.DELTA.target(5));
            case MERGE_FULL -> new Merges(run, large, Changes.FULL).race(Peer.DELTA.target(5));
            case ICEBERG_LARGE -> new Loads(run, large).into("iceberg").race(ICEBERG.target(6));
            case ICEBERG_SMALL -> new Loads(run, small).into("iceberg").race(ICEBERG.target(4));
            case ICEBERG_MERGE ->
                new Merges(run, large, Changes.SPREAD).into("iceberg").race(ICEBERG.target(4));
            case ICEBERG_HISTORY -> new HistoryTimes(run, run.data(10_000, 1)).outcome();
            case MERGE_SMALL_HEAP -> new Merges(run, large, Changes.SPREAD).inHeap("512m");
            case MERGE_TRACED ->
                new Merges(run, wide, Changes.SPREAD).tracingAll().race(UNTRACED.target(0.5));
            case FORMS -> new Forms(run).race();
            case SCALE -> new ScaleTimes(run).tenfold(large);
            case SCALE_PARTITIONS -> new ScaleTimes(run).spread(run.data(10_000_000, 10_000));
            case SCALE_MERGE -> new Merges(run, large.tenfold(), Changes.TENTH).inHeap(ScaleTimes.HEAP);
            case KILLS -> Trials.kills(run);
            case CONCURRENT -> Trials.concurrent(run);
            case OOZIE -> new OozieRace(run, large, small).race(SPARK.target(2), ONE_LAUNCHER.onRequest());
            case COMMANDS -> new CommandTimes(new Playground(run)).commands(small, large);
            case HBASE -> new CommandTimes(new Playground(run)).hbase(small, run.data(300_000, 24));
            case REGISTRATION -> new CatalogTimes(new Playground(run)).run();
            case CHART -> Chart.draw(run);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
