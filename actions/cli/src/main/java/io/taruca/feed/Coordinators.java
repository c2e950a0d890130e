package io.taruca.feed;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.deploy.Oozie;
import io.taruca.deploy.Workflows;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;

/** Finds, starts and stops Taruca's coordinators. */
final class Coordinators {
    private static final String NAME_PREFIX = "taruca-daily-";
    private static final String OPEN_RUNS = "status!=SUCCEEDED";
    private static final int ALL_RUNS = 100_000;
    private static final Pattern OTHER_ZONE = Pattern.compile("must be Date in .*?HH:mm([+-]\\d{4})");

    private final Oozie oozie;
    private final Log log;

    Coordinators(Oozie oozie, Log log) {
        this.oozie = oozie;
        this.log = log;
    }

    /** With all of its runs. */
    Coordinator get(String id) {
        return new Coordinator(oozie.ask(client -> client.getCoordJobInfo(id, null, 1, ALL_RUNS)));
    }

    /** Every user's, newest first, each with the runs that have not succeeded. */
    List<Coordinator> all() throws IOException {
        return named(NAME_PREFIX, ".*");
    }

    /** As {@link #all}, of the tables that have this name. */
    List<Coordinator> ofTable(String table) throws IOException {
        return named(NAME_PREFIX + table, "(-.*)?");
    }

    /** Oozie's filter {@code name} takes only whole names, while {@code text} finds a part of a name or of a user's. */
    private List<Coordinator> named(String prefix, String rest) throws IOException {
        List<String> ids =
                oozie.askAll((client, length) -> client.getCoordJobsInfo("text=" + prefix, 1, length)).stream()
                        .filter(job -> job.getAppName().matches(Pattern.quote(prefix) + rest))
                        .map(CoordinatorJob::getId)
                        .collect(toList());
        return Calls.each(
                ids,
                id -> oozie.find(client -> client.getCoordJobInfo(id, OPEN_RUNS, 1, ALL_RUNS))
                        .map(Coordinator::new));
    }

    /**
     * Has Oozie check a coordinator, and returns the server's processing zone. Oozie names that when it refuses a time in
     * another, whereas its configuration may be for admins only.
     */
    ZoneOffset check(Function<ZoneOffset, Properties> job) {
        try {
            oozie.ask(client -> client.dryrun(job.apply(ZoneOffset.UTC)));
            return ZoneOffset.UTC;
        } catch (TarucaException e) {
            Matcher refusal = OTHER_ZONE.matcher(e.problem());
            if (!refusal.find()) {
                throw e;
            }
            ZoneOffset zone = ZoneOffset.of(refusal.group(1));
            oozie.ask(client -> client.dryrun(job.apply(zone)));
            return zone;
        }
    }

    String start(Properties job) {
        return oozie.tell(client -> client.run(job));
    }

    /**
     * Lets a coordinator start no further day, and waits for the one that it is loading. Returns it as it is then. Oozie
     * would kill a load midway, and suspending a coordinator suspends its workflows too.
     */
    Coordinator hold(Coordinator coordinator) throws InterruptedException {
        if (coordinator.hasEnded()) {
            return coordinator;
        }
        String id = coordinator.id();
        oozie.order(client -> client.change(id, "concurrency=0"));
        for (boolean told = false; ; told = true) {
            Coordinator held = new Coordinator(oozie.ask(client -> client.getCoordJobInfo(id, OPEN_RUNS, 1, ALL_RUNS)));
            Optional<CoordinatorAction> running = held.openRuns().stream()
                    .filter(run -> Coordinator.is(run, "RUNNING|SUBMITTED"))
                    .findFirst();
            if (!running.isPresent()) {
                return held;
            }
            if (!told) {
                log.info("Waiting for " + id + " to finish loading " + held.dayOf(running.get())
                        + ". If that load is stuck, kill its workflow in Oozie.");
            }
            Thread.sleep(Workflows.POLL_MILLIS);
        }
    }

    /** Takes {@link #hold} back. */
    void release(Coordinator before) {
        if (!before.hasEnded()) {
            oozie.order(client -> client.change(before.id(), "concurrency=" + Math.max(1, before.concurrency())));
        }
    }

    void kill(Coordinator coordinator) {
        if (!coordinator.hasEnded()) {
            oozie.order(client -> client.kill(coordinator.id()));
        }
    }
}
