package io.taruca.feed;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.taruca.config.Key;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A {@link Feed} as a coordinator's job properties, and back. Those of the first release and of job.properties are read too. */
final class FeedProperties {
    static final String AFTER = "after";

    private static final String SKIP = "skip-";
    private static final DateTimeFormatter OOZIE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mmXX", Locale.ROOT);

    private FeedProperties() {}

    /** The table's own properties, and the feed's. {@code oozieZone} is the server's processing zone. */
    static Properties write(Properties table, Feed feed, ZoneOffset oozieZone) {
        Properties job = new Properties();
        job.putAll(table);
        job.setProperty("jobName", job.getProperty("jobName") + (feed.name().isEmpty() ? "" : "-" + feed.name()));
        job.setProperty(Key.FEED.toString(), feed.name());
        job.setProperty("input", feed.input());
        job.setProperty("doneFlag", feed.doneFlag());
        for (int i = 0; i < feed.after().size(); i++) {
            job.setProperty(AFTER + (i + 1), feed.after().get(i));
        }
        job.setProperty("timeZone", feed.zone().getId());
        job.setProperty("every", feed.every().toString());
        job.setProperty("oozieOffset", oozieZone.getId().replace(":", ""));
        DateTimeFormatter times = OOZIE_TIME.withZone(oozieZone);
        job.setProperty("start", times.format(feed.due(feed.startDay())));
        job.setProperty("end", times.format(feed.due(feed.lastDay()).plus(Duration.ofHours(2))));
        job.setProperty("timeoutMinutes", String.valueOf(feed.timeout().toMinutes()));
        job.setProperty("workflow", feed.oneLauncher() ? "step" : "load");
        feed.dateColumn().ifPresent(column -> job.setProperty(Key.EXPECTED_COLUMN.toString(), column));
        job.setProperty("firstDay", feed.firstDay().toString());
        job.setProperty(
                "missedDays",
                feed.missedDays().stream().sorted().map(LocalDate::toString).collect(joining(",")));
        writeSkips(job, feed);
        return job;
    }

    /** Oozie stores the properties again for each day, so a whole month is one. */
    private static void writeSkips(Properties job, Feed feed) {
        feed.days().stream().collect(groupingBy(YearMonth::from)).forEach((month, days) -> {
            if (days.stream().anyMatch(feed.skippedDays()::contains)
                    && days.stream().allMatch(feed::skips)) {
                job.setProperty(SKIP + month, "true");
            } else {
                days.stream().filter(feed.skippedDays()::contains).forEach(day -> job.setProperty(SKIP + day, "true"));
            }
        });
    }

    static Feed read(Properties job, String timeZone, Instant start, Instant end) {
        ZoneId zone = TimeZone.getTimeZone(timeZone).toZoneId();
        ZonedDateTime first = start.atZone(zone);
        ZonedDateTime last = end.atZone(zone);
        ImmutableFeed.Builder feed = ImmutableFeed.builder()
                .name(nameIn(job))
                .input(job.getProperty("input", ""))
                .doneFlag(job.getProperty("doneFlag", ""))
                .zone(zone)
                .time(first.toLocalTime())
                .every(EnumUtils.getEnumIgnoreCase(Every.class, job.getProperty("every"), Every.DAY))
                .startDay(first.toLocalDate())
                .firstDay(stated(job, "firstDay").map(LocalDate::parse).orElse(first.toLocalDate()))
                .lastDay(last.toLocalDate().minusDays(last.toLocalTime().isAfter(first.toLocalTime()) ? 0 : 1))
                .timeout(Duration.ofMinutes(NumberUtils.toLong(job.getProperty("timeoutMinutes"))))
                .dateColumn(stated(job, Key.EXPECTED_COLUMN.toString()))
                .oneLauncher("step".equals(job.getProperty("workflow")));
        for (int i = 1; job.containsKey(AFTER + i); i++) {
            feed.addAfter(job.getProperty(AFTER + i));
        }
        stated(job, "missedDays")
                .ifPresent(days ->
                        Arrays.stream(days.split(",")).map(LocalDate::parse).forEach(feed::addMissedDays));
        for (String name : job.stringPropertyNames()) {
            if (name.matches(SKIP + "\\d{4}-\\d\\d")) {
                YearMonth month = YearMonth.parse(name.substring(SKIP.length()));
                feed.addAllSkippedDays(Every.DAY.days(month.atDay(1), month.atEndOfMonth()));
            } else if (name.matches(SKIP + "\\d{4}-\\d\\d-\\d\\d")) {
                feed.addSkippedDays(LocalDate.parse(name.substring(SKIP.length())));
            }
        }
        return feed.build();
    }

    /** The first release had the feed only in the job's name. */
    static String nameIn(Properties job) {
        return stated(job, Key.FEED.toString()).orElse(StringUtils.substringAfter(job.getProperty("jobName", ""), "-"));
    }

    private static Optional<String> stated(Properties job, String name) {
        return Optional.of(job.getProperty(name, "").trim()).filter(value -> !value.isEmpty());
    }
}
