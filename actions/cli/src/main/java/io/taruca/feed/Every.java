package io.taruca.feed;

import io.taruca.common.Texts;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** How often a feed delivers. */
public enum Every {
    DAY,
    WEEKDAY,
    MONTH;

    /** The days that a coordinator comes to, weekends among them. A month that lacks the first one's day has its last. */
    List<LocalDate> days(LocalDate first, LocalDate last) {
        List<LocalDate> days = new ArrayList<>();
        for (LocalDate day = first;
                !day.isAfter(last);
                day = this == MONTH ? first.plusMonths(days.size()) : day.plusDays(1)) {
            days.add(day);
        }
        return days;
    }

    boolean leavesOut(LocalDate day) {
        return this == WEEKDAY && day.getDayOfWeek().compareTo(DayOfWeek.FRIDAY) > 0;
    }

    /** The first of the days that one delivery stands for. */
    LocalDate period(LocalDate day) {
        return this == MONTH ? day.withDayOfMonth(1) : day;
    }

    @Override
    public String toString() {
        return Texts.lower(name());
    }
}
