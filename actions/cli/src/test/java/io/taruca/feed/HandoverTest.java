package io.taruca.feed;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.feed.Handover.Rows;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HandoverTest {
    private static final List<String> ZONES = List.of("UTC", "America/Santiago", "Asia/Kathmandu", "Pacific/Auckland");

    static ImmutableFeed feed(Every every, LocalDate first, LocalDate last) {
        return ImmutableFeed.builder()
                .name("")
                .input("/in/${YEAR}${MONTH}${DAY}")
                .doneFlag("hdfs://h/in/${YEAR}${MONTH}${DAY}/_SUCCESS")
                .zone(ZoneId.of("UTC"))
                .time(LocalTime.of(6, 0))
                .every(every)
                .firstDay(first)
                .lastDay(last)
                .timeout(Duration.ofDays(1))
                .oneLauncher(false)
                .build();
    }

    /** As it comes back from Oozie. */
    private static Feed stored(Feed feed, ZoneOffset oozieZone) {
        Properties table = new Properties();
        table.setProperty("jobName", "db.t");
        Properties job = FeedProperties.write(table, feed, oozieZone);
        DateTimeFormatter times = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mmXX");
        assertThat(job.getProperty("start")).endsWith(job.getProperty("oozieOffset"));
        return FeedProperties.read(
                job,
                job.getProperty("timeZone"),
                OffsetDateTime.parse(job.getProperty("start"), times).toInstant(),
                OffsetDateTime.parse(job.getProperty("end"), times).toInstant());
    }

    /** The days that Oozie would load, counting from the start as it does. */
    private static List<LocalDate> toLoad(Feed feed) {
        return feed.every().days(feed.startDay(), feed.lastDay()).stream()
                .filter(day -> !feed.skips(day))
                .toList();
    }

    @Property(tries = 200, seed = "17")
    void throughManyReplacementsEachDayIsLoadedOnceOrStaysListed(
            @ForAll Every every, @ForAll boolean inOrder, @ForAll boolean journalKnows, @ForAll long seed) {
        Random random = new Random(seed);
        LocalDate first = LocalDate.of(2017, 1, 20 + random.nextInt(12));
        Feed wanted = feed(every, first, every == Every.MONTH ? first.plusMonths(30) : first.plusDays(130))
                .withZone(ZoneId.of(ZONES.get(random.nextInt(ZONES.size()))))
                .withTime(LocalTime.of(4 + random.nextInt(19), random.nextInt(60)));
        Set<LocalDate> loaded = new HashSet<>();
        Set<LocalDate> byHand = new HashSet<>();
        Feed feed = wanted;
        for (int round = 0; round < 5; round++) {
            List<LocalDate> days = toLoad(feed);
            int reached = random.nextInt(days.size() / 2 + 1);
            double failing = random.nextBoolean() ? 0.02 : 0.3;
            Set<LocalDate> open = new HashSet<>(feed.missedDays());
            for (LocalDate day : days.subList(0, reached)) {
                if (random.nextDouble() < failing) {
                    open.add(day);
                    if (random.nextInt(3) == 0) {
                        byHand.add(day);
                    }
                } else {
                    assertThat(loaded.add(day)).as("%s is loaded once", day).isTrue();
                }
            }
            loaded.addAll(byHand);
            LocalDate next = days.get(reached);
            Set<LocalDate> known = journalKnows ? loaded : byHand;

            feed = stored(
                    new Handover(feed, next, open, Optional.of(next))
                            .to(wanted, day -> known.contains(day) ? Rows.LOADED : Rows.NONE, inOrder),
                    ZoneOffset.ofHoursMinutes(5, 30));

            List<LocalDate> left = toLoad(feed);
            Set<LocalDate> accounted = new HashSet<>(left);
            accounted.addAll(feed.missedDays());
            assertThat(accounted)
                    .isEqualTo(toLoad(wanted).stream()
                            .filter(day -> !loaded.contains(day))
                            .collect(toSet()))
                    .hasSize(left.size() + feed.missedDays().size());
            if (inOrder) {
                assertThat(loaded).allMatch(day -> day.isBefore(left.get(0)));
            } else {
                assertThat(feed.missedDays()).isEmpty();
            }
        }
    }

    @Property(tries = 100, seed = "5")
    void aFeedComesBackFromItsProperties(@ForAll Every every, @ForAll boolean oneLauncher, @ForAll long seed) {
        Random random = new Random(seed);
        LocalDate first = LocalDate.of(2017, 1, 1).plusDays(random.nextInt(40));
        Feed feed = feed(every, first, first.plusDays(random.nextInt(40)))
                .withName(random.nextBoolean() ? "" : "a-b")
                .withZone(ZoneId.of(ZONES.get(random.nextInt(ZONES.size()))))
                .withTime(LocalTime.of(random.nextInt(24), random.nextInt(60)))
                .withAfter(List.of("/a/${DAY}", "/b/${DAY}").subList(0, random.nextInt(3)))
                .withDateColumn(Optional.of("day").filter(column -> random.nextBoolean()))
                .withOneLauncher(oneLauncher);

        assertThat(stored(feed, ZoneOffset.ofTotalSeconds(900 * (random.nextInt(80) - 40))))
                .isEqualTo(feed);
    }

    private static LocalDate may(int day) {
        return LocalDate.of(2017, 5, day);
    }

    @Test
    void aDayWhoseCatalogFailedIsNotLoadedAgainAndStaysListed() {
        Feed feed = feed(Every.DAY, may(1), may(4));

        Feed next = new Handover(feed, may(4), Set.of(may(1), may(2)), Optional.of(may(4)))
                .to(feed, day -> day.equals(may(2)) ? Rows.UNREGISTERED : Rows.NONE, false);

        assertThat(toLoad(next)).containsExactly(may(1), may(4));
        assertThat(next.missedDays()).containsExactly(may(2));
    }

    @Test
    void goingOverToWeekdaysGivesUpTheWeekendsThatTimedOut() {
        Feed daily = feed(Every.DAY, may(1), may(10));

        Feed next = new Handover(daily, may(9), Set.of(may(6), may(7)), Optional.of(may(9)))
                .to(feed(Every.WEEKDAY, may(1), may(10)), day -> Rows.NONE, false);

        assertThat(toLoad(next)).containsExactly(may(9), may(10));
        assertThat(next.missedDays()).isEmpty();
    }

    @Test
    void movingAMonthlyFeedToAnotherDayLoadsNoMonthTwice() {
        LocalDate july = LocalDate.of(2017, 7, 1);

        Feed next = new Handover(feed(Every.MONTH, may(1), july), july, Set.of(), Optional.of(july))
                .to(feed(Every.MONTH, may(5), july.plusDays(4)), day -> Rows.NONE, false);

        assertThat(toLoad(next)).containsExactly(july.plusDays(4));
    }

    @Test
    void twoLoadedYearsAfterAMissingDayTakeFewProperties() {
        Feed feed = feed(Every.DAY, may(1), may(1).plusYears(3));
        LocalDate next = may(1).plusYears(2);
        Properties table = new Properties();
        table.setProperty("jobName", "db.t");

        Properties job = FeedProperties.write(
                table,
                new Handover(feed, next, Set.of(may(30)), Optional.of(next)).to(feed, day -> Rows.NONE, false),
                ZoneOffset.UTC);

        assertThat(job.stringPropertyNames())
                .filteredOn(name -> name.startsWith("skip-"))
                .hasSize(1 + 23);
    }
}
