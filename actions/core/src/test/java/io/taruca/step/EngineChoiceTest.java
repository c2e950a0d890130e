package io.taruca.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Settings;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineChoiceTest {
    @ParameterizedTest
    @CsvSource({
        "AUTO, true, 100, 0, 500, true",
        "AUTO, false, 100, 0, 500, false",
        "AUTO, true, 10, 0, 500, false",
        "AUTO, true, 10, 0, 5, true",
        "AUTO, true, 100, 100, 500, false",
        "AUTO, true, 100, 1, 500, true",
        "EMBEDDED, true, 100, 0, 5, false",
        "SPARK, false, 1, 1, 500, true"
    })
    void autoScalesOutOnlyForAnInputThatOutgrowsTheMachineAndCanBeDivided(
            Settings.Engine asked, boolean cluster, long gigabytes, long indivisible, long freeDisk, boolean spark) {
        EngineChoice choice = ImmutableEngineChoice.builder()
                .asked(asked)
                .cluster(cluster)
                .bytes(gigabytes << 30)
                .indivisibleBytes(indivisible << 30)
                .threads(4)
                .freeTemporaryBytes(freeDisk << 30)
                .build();

        assertThat(choice.sparkReads()).isEqualTo(spark);
    }
}
