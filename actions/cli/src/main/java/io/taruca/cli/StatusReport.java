package io.taruca.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taruca.common.Json;
import io.taruca.common.Texts;
import io.taruca.feed.Fault;
import io.taruca.feed.Feed;
import io.taruca.feed.FeedStatus;
import io.taruca.journal.LoadRecord;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The feeds, for a person or a program. */
final class StatusReport {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private StatusReport() {}

    static boolean needsPerson(List<FeedStatus> feeds) {
        return feeds.stream().anyMatch(feed -> !feed.faults().isEmpty());
    }

    static void print(List<FeedStatus> feeds, PrintWriter out) {
        TextTable table = new TextTable();
        table.add(Arrays.asList("FEED", "STATE", "LAST LOAD (UTC)", "DAY", "ROWS", "SCHEDULE", "USER", "JOB"));
        for (FeedStatus feed : feeds) {
            Optional<LoadRecord> last = feed.lastLoad();
            table.add(Arrays.asList(
                    name(feed),
                    state(feed),
                    last.map(load -> TIME.format(Instant.parse(load.updatedAt())))
                            .orElse("-"),
                    last.map(LoadRecord::day).orElse("-"),
                    last.map(load -> String.valueOf(load.counts().rowsWritten()))
                            .orElse("-"),
                    feed.schedule().map(StatusReport::schedule).orElse("-"),
                    feed.user(),
                    feed.job()));
        }
        if (!feeds.isEmpty()) {
            table.print(out);
            out.println();
        }
        feeds.forEach(feed -> feed.faults().forEach(fault -> print(feed, fault, out)));
        int faults = feeds.stream().mapToInt(feed -> feed.faults().size()).sum();
        out.println(Texts.count(feeds.size(), "feed") + ", "
                + (faults == 0 ? "no faults" : Texts.count(faults, "fault")) + ".");
    }

    private static void print(FeedStatus feed, Fault fault, PrintWriter out) {
        out.println(
                Texts.oneLine(name(feed)) + fault.day().map(day -> " " + day).orElse("") + ": " + fault.kind()
                        + fault.time()
                                .map(time -> " since " + TIME.format(time) + " UTC")
                                .orElse(""));
        for (String line : (fault.problem() + "\n" + fault.advice()).split("\n", -1)) {
            out.println("  " + Texts.oneLine(line));
        }
        fault.commands().forEach(command -> out.println("    " + Texts.oneLine(command)));
        out.println();
    }

    private static String name(FeedStatus feed) {
        return feed.table() + (feed.name().isEmpty() ? "" : "/" + feed.name());
    }

    private static String state(FeedStatus feed) {
        if (!feed.faults().isEmpty()) {
            return feed.faults().stream()
                    .map(Fault::kind)
                    .distinct()
                    .sorted()
                    .map(Fault.Kind::toString)
                    .collect(joining(", "));
        }
        return feed.loading().isPresent() ? "loading" : feed.ended() ? "ended" : "ok";
    }

    private static String schedule(Feed feed) {
        return "every " + feed.every() + " " + feed.time() + " " + feed.zone();
    }

    static String json(List<FeedStatus> feeds) {
        ObjectNode report = Json.MAPPER.createObjectNode().put("needsPerson", needsPerson(feeds));
        ArrayNode list = report.putArray("feeds");
        for (FeedStatus feed : feeds) {
            ObjectNode entry = list.addObject()
                    .put("table", feed.table())
                    .put("feed", feed.name())
                    .put("state", state(feed))
                    .put("user", feed.user())
                    .put("job", feed.job());
            feed.schedule()
                    .ifPresent(schedule -> entry.putObject("schedule")
                            .put("every", schedule.every().toString())
                            .put("at", schedule.time().toString())
                            .put("timeZone", schedule.zone().getId()));
            feed.loading().ifPresent(day -> entry.put("loading", day.toString()));
            feed.lastLoad().ifPresent(load -> json(load, entry.putObject("lastLoad")));
            ArrayNode faults = entry.putArray("faults");
            feed.faults().forEach(fault -> json(fault, faults.addObject()));
        }
        return Json.write(report);
    }

    private static void json(LoadRecord load, ObjectNode entry) {
        entry.put("loadId", load.loadId()).put("time", load.updatedAt());
        Optional.ofNullable(load.day()).ifPresent(day -> entry.put("day", day));
        entry.put("status", load.status()).put("rowsWritten", load.counts().rowsWritten());
    }

    private static void json(Fault fault, ObjectNode entry) {
        entry.put("kind", fault.kind().toString()).put("job", fault.job());
        fault.day().ifPresent(day -> entry.put("day", day.toString()));
        fault.time().ifPresent(time -> entry.put("time", time.toString()));
        entry.put("problem", fault.problem()).put("advice", fault.advice());
        fault.commands().forEach(entry.putArray("commands")::add);
    }
}
