package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.definition.CalendarNames;
import io.taruca.definition.Column;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the usual {@code java.time} patterns straight from bytes: numbers, a month's name, AM or PM, an offset, and
 * optional sections that begin with a mark. It takes only what {@link TimePattern} would read the same. For one thread.
 */
final class PlainPattern {
    private static final Pattern TOKEN = Pattern.compile("'([^']+)'(?!')|([a-zA-Z])\\2*|[^']");
    private static final int MISMATCH = -1;
    private static final int ABSENT = Integer.MIN_VALUE;
    private static final int LONGEST_NAME = 2 * Long.BYTES;
    private static final int NAMES_REMEMBERED = 64;
    private static final int NANO_DIGITS = 9;

    private enum Part {
        YEAR(0),
        MONTH(1),
        DAY(2),
        HOUR(3),
        CLOCK_HOUR(4),
        MINUTE(5),
        SECOND(6),
        NANO(7),
        HALF(8),
        OFFSET(9),
        MONTH_NAME(1),
        LITERAL(-1),
        SECTION(-1);

        static final int SLOTS = 10;

        /** Where its value is kept. Negative if it has none. */
        final int slot;

        Part(int slot) {
            this.slot = slot;
        }
    }

    private static final Set<Part> NUMBERS = EnumSet.range(Part.YEAR, Part.NANO);
    private static final Part[] OF_TWO_DIGITS = {
        Part.MONTH, Part.DAY, Part.HOUR, Part.CLOCK_HOUR, Part.MINUTE, Part.SECOND
    };

    private static final class Step {
        final Part part;
        /** The fewest digits, or a literal's byte. */
        final int least;
        /** The most digits, or the step after a section. */
        int most;

        Step(Part part, int least, int most) {
            this.part = part;
            this.least = least;
            this.most = most;
        }
    }

    private final Step[] steps;
    private final Column column;
    private final PlainTimes plain;
    private final int firstYear;
    private final int[] values = new int[Part.SLOTS];
    /** Two words of bytes for each name seen, then its month. */
    private long[] names = {};

    private PlainPattern(List<Step> steps, Column column, PlainTimes plain) {
        this.steps = steps.toArray(new Step[0]);
        this.column = column;
        this.plain = plain;
        firstYear = column.twoDigitYearsFrom().orElse(0);
    }

    /** Empty if the pattern has anything else. */
    static Optional<PlainPattern> compile(Column column, String pattern, PlainTimes plain) {
        List<Step> steps = new ArrayList<>();
        Deque<Step> open = new ArrayDeque<>();
        Matcher token = TOKEN.matcher(pattern);
        // A number that borders on another needs a fixed width, and a section between them blurs that.
        String previous = "";
        boolean sectionBetween = false;
        boolean afterName = false;
        for (int at = 0; at < pattern.length(); at = token.end()) {
            if (!token.region(at, pattern.length()).lookingAt()) {
                return Optional.empty();
            }
            String text = token.group();
            if (text.equals("[")) {
                open.push(new Step(Part.SECTION, 0, 0));
                steps.add(open.element());
                sectionBetween = true;
            } else if (text.equals("]") && !open.isEmpty()) {
                open.pop().most = steps.size();
                sectionBetween = true;
            } else if (token.group(2) == null) {
                (token.group(1) == null ? text : token.group(1))
                        .chars()
                        .forEach(letter -> steps.add(new Step(Part.LITERAL, letter, 0)));
                previous = text;
                sectionBetween = false;
            } else {
                Optional<Step> field = field(text, previous, column);
                if (!field.isPresent() || !mayFollow(steps, field.get(), sectionBetween, afterName)) {
                    return Optional.empty();
                }
                steps.add(field.get());
                afterName = field.get().part == Part.MONTH_NAME;
                previous = text;
                sectionBetween = false;
            }
        }
        return open.isEmpty() && isSimple(steps)
                ? Optional.of(new PlainPattern(steps, column, plain))
                : Optional.empty();
    }

    private static Optional<Step> field(String letters, String previous, Column column) {
        int width = letters.length();
        int place = "MdHhms".indexOf(letters.charAt(0));
        Step step = null;
        if (place >= 0 && width <= 2) {
            step = new Step(OF_TWO_DIGITS[place], width, 2);
        } else if (letters.matches("yyyy|uuuu")
                || (letters.matches("yy|uu") && column.twoDigitYearsFrom().isPresent())) {
            step = new Step(Part.YEAR, width, width);
        } else if (letters.matches("M{3,4}")) {
            step = new Step(Part.MONTH_NAME, 0, 0);
        } else if (letters.matches("S{1,9}")) {
            boolean anyLength = previous.matches("'?[.,]'?");
            step = new Step(Part.NANO, anyLength ? 1 : width, anyLength ? NANO_DIGITS : width);
        } else if (letters.equals("a") || letters.equals("XXX")) {
            step = new Step(width == 1 ? Part.HALF : Part.OFFSET, 0, 0);
        }
        return Optional.ofNullable(step);
    }

    private static boolean mayFollow(List<Step> steps, Step next, boolean sectionBetween, boolean afterName) {
        if (!isNumber(next) || steps.isEmpty()) {
            return true;
        }
        Step last = steps.get(steps.size() - 1);
        return sectionBetween ? afterName : !isNumber(last) || (last.least == last.most && next.least == next.most);
    }

    private static boolean isNumber(Step step) {
        return NUMBERS.contains(step.part);
    }

    private static boolean isSimple(List<Step> steps) {
        int[] uses = new int[Part.SLOTS];
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            boolean oddLiteral = step.part == Part.LITERAL && (step.least > '~' || Character.isDigit(step.least));
            boolean oddSection =
                    step.part == Part.SECTION && (step.most == i + 1 || steps.get(i + 1).part != Part.LITERAL);
            if (oddLiteral || oddSection || (step.part.slot >= 0 && ++uses[step.part.slot] > 1)) {
                return false;
            }
        }
        return true;
    }

    /** The value, or {@link PlainTimes#UNUSUAL}. */
    long parse(Bytes view, int start, int length) {
        byte[] text = view.array();
        int end = start + length;
        if (length == 0 || RawValues.isPadding(text[start]) || RawValues.isPadding(text[end - 1])) {
            return PlainTimes.UNUSUAL;
        }
        Arrays.fill(values, ABSENT);
        int at = start;
        int next = 0;
        while (next < steps.length && at != MISMATCH) {
            Step step = steps[next++];
            switch (step.part) {
                case LITERAL:
                    at = at < end && text[at] == step.least ? at + 1 : MISMATCH;
                    break;
                case SECTION:
                    next = at < end && (text[at] | ' ') == (steps[next].least | ' ') ? next : step.most;
                    break;
                case MONTH_NAME:
                    at = monthName(view, at, end);
                    break;
                case HALF:
                    at = half(text, at, end);
                    break;
                case OFFSET:
                    at = offset(text, at, end);
                    break;
                default:
                    at = number(step, text, at, end);
            }
        }
        return at == end ? resolve() : PlainTimes.UNUSUAL;
    }

    private int number(Step step, byte[] text, int start, int end) {
        int value = 0;
        int at = start;
        int last = Math.min(end, start + step.most);
        while (at < last && text[at] >= '0' && text[at] <= '9') {
            value = value * 10 + text[at++] - '0';
        }
        for (int digits = at - start; step.part == Part.NANO && digits < NANO_DIGITS; digits++) {
            value *= 10;
        }
        boolean shortYear = step.part == Part.YEAR && step.most == 2;
        values[step.part.slot] = shortYear ? firstYear + Math.floorMod(value - firstYear, 100) : value;
        return at - start < step.least ? MISMATCH : at;
    }

    private int monthName(Bytes view, int start, int end) {
        byte[] text = view.array();
        int at = start;
        while (at < end && (text[at] < 0 || ((text[at] | ' ') >= 'a' && (text[at] | ' ') <= 'z'))) {
            at++;
        }
        int length = at - start;
        if (length == 0 || length > LONGEST_NAME) {
            return MISMATCH;
        }
        long head = view.wordAt(start, length);
        long tail = length > Long.BYTES ? view.wordAt(start + Long.BYTES, length - Long.BYTES) : 0;
        int known = 0;
        while (known < names.length && (names[known] != head || names[known + 1] != tail)) {
            known += 3;
        }
        if (known == 3 * NAMES_REMEMBERED) {
            return MISMATCH;
        }
        if (known == names.length) {
            names = Arrays.copyOf(names, known + 3);
            names[known] = head;
            names[known + 1] = tail;
            names[known + 2] = CalendarNames.of(column.locale()).month(new String(text, start, length, UTF_8));
        }
        values[Part.MONTH.slot] = (int) names[known + 2];
        return at;
    }

    private int half(byte[] text, int at, int end) {
        if (end - at < 2 || (text[at + 1] | ' ') != 'm' || ((text[at] | ' ') != 'a' && (text[at] | ' ') != 'p')) {
            return MISMATCH;
        }
        values[Part.HALF.slot] = (text[at] | ' ') == 'p' ? 12 : 0;
        return at + 2;
    }

    private int offset(byte[] text, int at, int end) {
        if (at < end && text[at] == 'Z') {
            values[Part.OFFSET.slot] = 0;
            return at + 1;
        }
        if (end - at < 6 || (text[at] != '+' && text[at] != '-') || text[at + 3] != ':') {
            return MISMATCH;
        }
        int hours = PlainTimes.twoDigits(text, at + 1);
        int minutes = PlainTimes.twoDigits(text, at + 4);
        values[Part.OFFSET.slot] = (hours * 60 + minutes) * (text[at] == '-' ? -60 : 60);
        return (hours | minutes) < 0 || hours >= 18 || minutes > 59 ? MISMATCH : at + 6;
    }

    private long resolve() {
        long day = PlainTimes.epochDay(get(Part.YEAR), get(Part.MONTH), get(Part.DAY));
        long nanos = nanoOfDay();
        if (day == PlainTimes.UNUSUAL || nanos < 0) {
            return PlainTimes.UNUSUAL;
        }
        return has(Part.OFFSET) ? plain.ofOffset(day, nanos, get(Part.OFFSET)) : plain.ofClock(day, nanos);
    }

    /** Negative unless its parts make a time of day, or it has none. */
    private long nanoOfDay() {
        int hour = get(Part.HOUR);
        if (has(Part.CLOCK_HOUR) || has(Part.HALF)) {
            if (has(Part.HOUR) || !has(Part.HALF) || get(Part.CLOCK_HOUR) < 1 || get(Part.CLOCK_HOUR) > 12) {
                return -1;
            }
            hour = get(Part.CLOCK_HOUR) % 12 + get(Part.HALF);
        }
        if (hour == ABSENT || !has(Part.MINUTE)) {
            return hour == ABSENT && !has(Part.MINUTE) && !has(Part.SECOND) && !has(Part.NANO) ? 0 : -1;
        }
        if (hour > 23 || get(Part.MINUTE) > 59 || get(Part.SECOND) > 59 || (has(Part.NANO) && !has(Part.SECOND))) {
            return -1;
        }
        long seconds = (hour * 60L + get(Part.MINUTE)) * 60 + Math.max(0, get(Part.SECOND));
        return seconds * 1_000_000_000 + Math.max(0, get(Part.NANO));
    }

    private int get(Part part) {
        return values[part.slot];
    }

    private boolean has(Part part) {
        return get(part) != ABSENT;
    }
}
