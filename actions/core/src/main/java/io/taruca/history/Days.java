package io.taruca.history;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.Journal;
import io.taruca.journal.Plan;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The latest business date of each feed of a merged table. Each change carries them on, so an undo takes them back. */
public final class Days {
    private Days() {}

    /** The days once a load is published. Refuses one that would put older rows in the place of newer ones. */
    public static Map<String, String> after(Journal journal, Head head, Plan plan) throws IOException {
        Map<String, String> days = new TreeMap<>(journal.newestStanding(
                        0,
                        head.sequence(),
                        change -> change.days() != null && !change.loadId().equals(plan.loadId()))
                .map(Change::days)
                .orElse(Collections.emptyMap()));
        String day = plan.day();
        String feed = Objects.toString(plan.feed(), "");
        if (day != null) {
            String latest = days.getOrDefault(feed, day);
            if (day.compareTo(latest) >= 0) {
                days.put(feed, day);
            } else if (!plan.forced()) {
                throw new TarucaException(
                        ErrorCode.DAY_OUT_OF_ORDER,
                        "the table has " + latest + (feed.isEmpty() ? "" : " of the feed " + feed)
                                + ", and the rows of " + day + " would replace newer ones.",
                        "Undo the later loads and load the days in order, or give --force to load it on top of them.");
            }
        }
        return days;
    }
}
