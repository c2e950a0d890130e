package io.taruca.deploy;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.config.Key;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.OozieClient;
import org.immutables.value.Value;

/** Starts the daily coordinator, and reruns its days. */
public final class Coordinators {
    private static final DateTimeFormatter OOZIE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Oozie oozie;

    /** One supplier's daily delivery. */
    @Value.Immutable
    @ValueStyle
    public interface Feed {
        String name();

        /** Paths that may hold Oozie's YEAR, MONTH and DAY variables. */
        String input();

        String doneFlag();

        ZoneId zone();

        LocalTime time();

        LocalDate firstDay();

        LocalDate lastDay();

        Duration timeout();

        Optional<String> dateColumn();

        /** Whether each day runs the one-node workflow. */
        boolean oneLauncher();
    }

    public Coordinators(Oozie oozie) {
        this.oozie = oozie;
    }

    public String start(Properties job, Feed feed) {
        ZonedDateTime start = feed.firstDay().atTime(feed.time()).atZone(feed.zone());
        for (LocalDate day = feed.firstDay();
                !day.isAfter(feed.lastDay()) && day.isBefore(feed.firstDay().plusYears(1));
                day = day.plusDays(1)) {
            if (feed.zone().getRules().getValidOffsets(day.atTime(feed.time())).isEmpty()) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        "the clocks of " + feed.zone() + " skip " + feed.time() + " on " + day + ".",
                        "Choose another time with --at.");
            }
        }
        job.setProperty(OozieClient.COORDINATOR_APP_PATH, job.getProperty("tarucaRoot") + "/workflows/daily");
        job.setProperty("jobName", job.getProperty("jobName") + (feed.name().isEmpty() ? "" : "-" + feed.name()));
        job.setProperty(Key.FEED.toString(), feed.name());
        job.setProperty("input", feed.input());
        job.setProperty("doneFlag", feed.doneFlag());
        job.setProperty("timeZone", feed.zone().getId());
        job.setProperty("start", OOZIE_TIME.format(start));
        job.setProperty(
                "end",
                OOZIE_TIME.format(
                        feed.lastDay().atTime(feed.time()).atZone(feed.zone()).plusHours(2)));
        job.setProperty("timeoutMinutes", String.valueOf(feed.timeout().toMinutes()));
        job.setProperty("workflow", feed.oneLauncher() ? "step" : "load");
        feed.dateColumn().ifPresent(column -> job.setProperty(Key.EXPECTED_COLUMN.toString(), column));
        return oozie.tell(client -> client.run(job));
    }

    CoordinatorJob get(String id) {
        return oozie.ask(client -> client.getCoordJobInfo(id, null, 1, 100_000));
    }

    static LocalDate dayOf(CoordinatorJob job, CoordinatorAction action) {
        return action.getNominalTime()
                .toInstant()
                .atZone(ZoneId.of(job.getTimeZone()))
                .toLocalDate();
    }

    /** Runs a day again from its start, and deletes no folder. */
    public void rerun(String id, LocalDate day) {
        CoordinatorJob job = get(id);
        CoordinatorAction action = job.getActions().stream()
                .filter(candidate -> dayOf(job, candidate).equals(day))
                .findFirst()
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.USAGE,
                        "coordinator " + id + " has no run for " + day + ".",
                        "'taruca status " + id + "' lists its days."));
        oozie.tell(client -> client.reRunCoord(id, "action", String.valueOf(action.getActionNumber()), false, true));
    }
}
