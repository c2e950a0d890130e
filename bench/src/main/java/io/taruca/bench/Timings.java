package io.taruca.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The times of some named runs, in the order in which they first ran. */
final class Timings {
    private final Map<String, List<Double>> seconds = new LinkedHashMap<>();

    interface Work {
        void run() throws Exception;
    }

    void measure(String name, Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        add(name, (System.nanoTime() - start) / 1e9);
    }

    void add(String name, double time) {
        seconds.computeIfAbsent(name, unused -> new ArrayList<>()).add(time);
    }

    private List<Double> sorted(String name) {
        return seconds.getOrDefault(name, List.of()).stream().sorted().toList();
    }

    double median(String name) {
        List<Double> times = sorted(name);
        return (times.get((times.size() - 1) / 2) + times.get(times.size() / 2)) / 2;
    }

    List<String> names() {
        return List.copyOf(seconds.keySet());
    }

    String brief(String name) {
        return String.format(Locale.ROOT, "%s %.2f s", name, median(name));
    }

    String brief() {
        return String.join("; ", names().stream().map(this::brief).toList());
    }

    /** The median and the range. */
    String line(String name) {
        List<Double> times = sorted(name);
        return String.format(
                Locale.ROOT,
                "  %-44s %6.1f s (%.1f-%.1f)",
                name,
                median(name),
                times.get(0),
                times.get(times.size() - 1));
    }

    /** With its median as a multiple of {@code base}'s. */
    String line(String name, String base) {
        return line(name) + String.format(Locale.ROOT, "  %5.2fx", median(name) / median(base));
    }

    void print(String title) {
        System.out.println("\n" + title);
        seconds.keySet().forEach(name -> System.out.println(line(name)));
    }
}
