package io.taruca.feed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The small pieces that status builds on. */
class CuresTest {
    @Test
    void aShellGetsEachWordOfACommandAsItIs() throws IOException {
        List<String> words =
                List.of("plain", "", "/in/${DAY}/*.csv", "it's", "a b", "\"q\"", "a\\b", "~", "#x", "{a,b}", "a;b");

        Process shell = new ProcessBuilder("bash", "-c", "printf '%s\\n' " + Commands.line(words)).start();

        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8).lines())
                .isEqualTo(words);
    }

    @Test
    void aFlagIsKnownAsAnotherTablesMarker() {
        assertThat("/flags/a.b/2017-05-01/x/_SUCCESS")
                .matches(Dependencies.pattern("hdfs://h:1/flags/a.b/{day}/{c}/_SUCCESS"));
        assertThat("/flags/axb/2017-05-01").doesNotMatch(Dependencies.pattern("/flags/a.b/{day}"));
    }

    @Test
    void anInputIsAFileAFolderOrAGlob() {
        String file = "hdfs://h:1/in/20170501/a.csv";

        assertThat(List.of("/in/20170501", "/in/20170501/", "/in/20170501/*.csv", "/in/201705{01,02}", file))
                .allMatch(input -> FeedLoads.within(input).test(file));
        assertThat(List.of("/in/2017050", "/in/20170501/*.txt", "/in/[", "/in/20170502"))
                .noneMatch(input -> FeedLoads.within(input).test(file));
    }
}
