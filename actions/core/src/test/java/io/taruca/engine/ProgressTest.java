package io.taruca.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.Log;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void aLineGivesRowsThroughputAndTimeLeft() throws InterruptedException {
        List<String> lines = new ArrayList<>();
        Progress progress = Progress.ofWriting(1_000_000, new Log() {
            @Override
            public void info(String message) {}

            @Override
            public void progress(String message) {
                lines.add(message);
            }
        });
        Thread.sleep(300);

        progress.advance(1000, 0);

        assertThat(lines)
                .singleElement()
                .asString()
                .matches("Wrote 1,000 rows, [\\d,]+ rows/s, about \\d{3,} s of writing left");
    }
}
