package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OozieTest {
    @Test
    void aListOfJobsIsAskedForUntilItIsWhole() throws IOException {
        Oozie oozie = new Oozie(new Settings(Config.of(Map.of("oozie.url", "http://127.0.0.1:1/oozie"))), line -> {});

        for (int jobs : List.of(0, 2500, 10_001)) {
            assertThat(oozie.askAll((client, length) ->
                            IntStream.range(0, Math.min(length, jobs)).boxed().toList()))
                    .hasSize(jobs);
        }
    }
}
