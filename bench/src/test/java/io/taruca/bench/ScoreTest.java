package io.taruca.bench;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.bench.Outcome.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoreTest {
    @ParameterizedTest
    @CsvSource({
        "14, 2, 110, HOLDS",
        "13.9, 2, 110, MISSED",
        "14, 1.9, 110, MISSED",
        "14, 2, 111, MISSED",
        "14, , 110, UNTESTED",
        "13.9, , 110, MISSED"
    })
    void aCaseHoldsOnlyIfEachTargetWasMeasuredAndMet(double spark, Double duck, long bytes, Verdict verdict) {
        Timings timings = new Timings();
        timings.add("Taruca", 2);
        timings.add("Spark", spark);
        if (duck != null) {
            timings.add("DuckDB", duck);
        }

        Outcome outcome = Score.of(
                timings,
                Map.of("Taruca", bytes, "Spark", 100L),
                List.of(Peer.SPARK.target(7), Peer.DUCKDB.target(1), Peer.ICEBERG.onRequest()));

        assertThat(outcome.verdict()).isEqualTo(verdict);
    }
}
