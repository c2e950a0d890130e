package io.taruca.bench;

import io.taruca.bench.Outcome.Verdict;
import io.taruca.bench.Peer.Rival;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** Holds a race's times and sizes to its targets. */
final class Score {
    static final String TARUCA = "Taruca";
    private static final double LARGEST_BESIDE_SPARK = 1.1;

    private final List<String> figures = new ArrayList<>();
    private Verdict verdict = Verdict.DONE;

    private Score() {}

    /** Both {@code timings} and {@code bytes} go by the loaders' titles. */
    static Outcome of(Timings timings, Map<String, Long> bytes, List<Rival> rivals) {
        Score score = new Score();
        score.figures.add(timings.brief(TARUCA));
        timings.names().stream()
                .filter(name -> !name.equals(TARUCA))
                .forEach(name -> score.time(timings, name, targetOf(name, rivals)));
        if (rivals.stream()
                .anyMatch(
                        rival -> rival.target().isPresent() && !timings.names().contains(rival.peer().title))) {
            score.verdict = score.verdict.and(Verdict.UNTESTED);
        }
        if (bytes.containsKey(Peer.SPARK.title)) {
            double ratio = (double) bytes.getOrDefault(TARUCA, 0L) / bytes.getOrDefault(Peer.SPARK.title, 0L);
            score.figures.add(String.format(Locale.ROOT, "files %.2fx Spark's", ratio)
                    + score.judge(ratio <= LARGEST_BESIDE_SPARK, "at most " + LARGEST_BESIDE_SPARK));
        }
        return new Outcome(score.verdict, String.join("; ", score.figures));
    }

    private static OptionalDouble targetOf(String title, List<Rival> rivals) {
        return rivals.stream()
                .filter(rival -> rival.peer().title.equals(title))
                .flatMapToDouble(rival -> rival.target().stream())
                .findFirst();
    }

    private void time(Timings timings, String name, OptionalDouble target) {
        double ratio = timings.median(name) / timings.median(TARUCA);
        figures.add(String.format(Locale.ROOT, "%s, %.2fx", timings.brief(name), ratio)
                + (target.isPresent() ? judge(ratio >= target.getAsDouble(), "at least " + target.getAsDouble()) : ""));
    }

    private String judge(boolean holds, String target) {
        verdict = verdict.and(holds ? Verdict.HOLDS : Verdict.MISSED);
        return " (" + target + (holds ? "x)" : "x: missed)");
    }
}
