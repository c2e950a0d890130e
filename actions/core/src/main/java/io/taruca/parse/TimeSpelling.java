package io.taruca.parse;

import io.taruca.data.Vector;

/** One way in which a column's dates and times may be written. For one thread. */
interface TimeSpelling {
    /** Throws {@link java.time.DateTimeException} if the text has the right shape but is not in the calendar. */
    Moment read(String text) throws BadValue;

    /**
     * The value of a row of text or numbers that needs no judgement, or {@link PlainTimes#UNUSUAL}. It makes no object,
     * and may overwrite that row of {@code scratch}.
     */
    long usual(RawValues raw, int row, Vector scratch);
}
