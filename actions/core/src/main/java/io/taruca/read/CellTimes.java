package io.taruca.read;

import static io.taruca.read.CellNumber.putDigits;

import io.taruca.common.Bytes;
import io.taruca.read.CellFormat.Shows;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spells a workbook's dates, times and durations to the millisecond. A part that the format hides is spelt all the same. */
final class CellTimes {
    private static final long DAY = 86_400_000;
    private static final long ZERO_OF_1900 = LocalDate.of(1899, 12, 30).toEpochDay();
    private static final long ZERO_OF_1904 = LocalDate.of(1904, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** Excel takes 1900 for a leap year, and this for its 29 February. */
    private static final int FALSE_LEAP_DAY = 60;

    private static final int ROOM = 32;
    private static final Pattern ISO =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)?T?(?:(\\d\\d):(\\d\\d)(?::(\\d\\d(?:\\.\\d+)?))?)?Z?");

    private final boolean from1904;

    CellTimes(boolean from1904) {
        this.from1904 = from1904;
    }

    boolean from1904() {
        return from1904;
    }

    /** Appends a count of days. False, with nothing appended, if Excel has no such date. */
    boolean write(double days, Shows shows, Bytes to) {
        long zero = from1904 ? ZERO_OF_1904 : ZERO_OF_1900;
        long millis = Math.round(Math.abs(days) * DAY);
        long day = millis / DAY;
        // A sum of times may pass 24 hours, and is still no date.
        boolean dateless = shows == Shows.DURATION || (shows == Shows.TIME && day <= FALSE_LEAP_DAY);
        if (day > LAST_DAY - zero || (days < 0 && !dateless)) {
            return false;
        }
        ByteBuffer out = to.room(ROOM);
        if (dateless) {
            putClock(days < 0 ? -millis : millis, out);
            return true;
        }
        if (from1904 || day > FALSE_LEAP_DAY) {
            putDate(LocalDate.ofEpochDay(zero + day), out);
        } else {
            putDate(1900, day > 31 ? 2 : 1, day > 31 ? day - 31 : day, out);
        }
        putTime(millis % DAY, shows, out);
        return true;
    }

    /** As {@link #write}, for a cell that is stored in ISO 8601. False for any other text. */
    static boolean writeIso(String text, Shows shows, Bytes to) {
        ByteBuffer out = to.room(ROOM);
        Matcher iso = ISO.matcher(text);
        try {
            if (!iso.matches() || (iso.group(1) == null && iso.group(2) == null)) {
                putClock(Duration.parse(text).plusNanos(500_000).toMillis(), out);
                return true;
            }
            long millis = Math.round(1000 * (3600 * number(iso, 2) + 60 * number(iso, 3) + number(iso, 4)));
            LocalDate date = iso.group(1) == null ? null : LocalDate.parse(iso.group(1));
            if (date == null || (shows == Shows.TIME && date.getYear() == 1899)) {
                putClock(millis, out);
            } else {
                putDate(date.plusDays(millis / DAY), out);
                putTime(millis % DAY, shows, out);
            }
            return true;
        } catch (DateTimeException | ArithmeticException e) {
            return false;
        }
    }

    private static double number(Matcher iso, int group) {
        return iso.group(group) == null ? 0 : Double.parseDouble(iso.group(group));
    }

    private static void putDate(LocalDate date, ByteBuffer out) {
        putDate(date.getYear(), date.getMonthValue(), date.getDayOfMonth(), out);
    }

    private static void putDate(int year, int month, long day, ByteBuffer out) {
        putDigits(year, 4, out);
        putDigits(month, 2, out.put((byte) '-'));
        putDigits(day, 2, out.put((byte) '-'));
    }

    private static void putTime(long millis, Shows shows, ByteBuffer out) {
        if (millis != 0 || shows == Shows.DATE_AND_TIME) {
            putClock(millis, out.put((byte) ' '));
        }
    }

    private static void putClock(long signedMillis, ByteBuffer out) {
        long millis = Math.abs(signedMillis);
        putDigits(millis / 3_600_000, 2, signedMillis < 0 ? out.put((byte) '-') : out);
        putDigits(millis / 60_000 % 60, 2, out.put((byte) ':'));
        putDigits(millis / 1000 % 60, 2, out.put((byte) ':'));
        if (millis % 1000 != 0) {
            putDigits(millis % 1000, 3, out.put((byte) '.'));
        }
    }
}
