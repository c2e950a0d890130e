package io.taruca.parse;

import static java.util.stream.Collectors.toList;

import io.taruca.definition.CalendarNames;
import io.taruca.definition.NamedFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of {@code column.C.format} that a text looks like. They are only ever advised, and never applied. */
final class PatternGuess {
    private static final int LONGEST = 80;
    private static final String NAME = CalendarNames.WORD + "\\.?";
    private static final String MARK = "(?: del? |[-/. ]|[.,] )";
    /** Other rows of a timestamp column may have more or less of a time than this one. */
    private static final String ANY_TIME = "[ H:mm[:ss[.SSS]]]";

    private static final Pattern SHAPE = Pattern.compile(
            "(?:" + NAME + "(?<afterWeekday>,? ))??"
                    + "(?:(?<digits>\\d{8}|\\d{6})"
                    + "|(?<a>\\d{1,4}|" + NAME + ")(?<mark>" + MARK + "?)(?<b>\\d{1,4}|" + NAME + ")"
                    + "(?:(?<otherMark>" + MARK + "?)(?<c>\\d{1,4}))?)"
                    + "(?:(?<beforeTime>T|,? |[-_:]|)"
                    + "(?:(?<time>\\d{4}|\\d{6}|\\d{9})|\\d{1,2}(?<colon>[:.])\\d\\d(?:\\k<colon>\\d\\d(?:(?<point>[.,])\\d+)?)?)"
                    + "(?:(?<beforeHalf> ?)[AP]M)?"
                    + "(?:(?<beforeZone> ?)(?:(?<offset>Z|[+-]\\d\\d(?::?\\d\\d)?)|[A-Z]{3,5}|[A-Z]+/[A-Z_/]+))?)?",
            Pattern.CASE_INSENSITIVE);
    /** As Unix's date and Java's Date print a time. */
    private static final Pattern UNIX = Pattern.compile("\\p{L}+ \\p{L}+ \\d+ \\d+:\\d+:\\d+ (\\p{L}+ )?\\d{4}");

    private PatternGuess() {}

    static List<String> of(String text, boolean timestamp) {
        List<String> formats = new ArrayList<>();
        if (text.length() > LONGEST) {
            return formats;
        }
        Matcher unix = UNIX.matcher(text);
        if (unix.matches()) {
            formats.add("EEE MMM d HH:mm:ss " + (unix.group(1) == null ? "" : "z ") + "yyyy");
        }
        Matcher found = SHAPE.matcher(text);
        if (found.matches()) {
            String weekday = found.group("afterWeekday") == null ? "" : "EEE" + found.group("afterWeekday");
            String time = found.group("beforeTime") != null ? time(found) : timestamp ? ANY_TIME : "";
            dates(found).forEach(date -> formats.add(weekday + date + time));
        }
        counts(text).forEach(format -> formats.add(format.toString()));
        return formats;
    }

    /** By how many digits the times of these decades have. */
    private static List<NamedFormat> counts(String text) {
        int digits = NumberText.read(text.replace(',', '.'), Conventions.Mark.POINT)
                .map(count -> count.precision() - count.scale())
                .orElse(0);
        if (digits == 5 && !text.startsWith("-")) {
            return Collections.singletonList(NamedFormat.EXCEL_DAYS);
        }
        if (digits == 9 || digits == 10) {
            return Collections.singletonList(NamedFormat.EPOCH_SECONDS);
        }
        return digits == 12 || digits == 13
                ? Collections.singletonList(NamedFormat.EPOCH_MILLIS)
                : Collections.emptyList();
    }

    private static List<String> dates(Matcher found) {
        String digits = found.group("digits");
        if (digits != null) {
            return (digits.length() == 8
                            ? Arrays.asList("yyyyMMdd", "ddMMyyyy", "MMddyyyy")
                            : Arrays.asList("yyMMdd", "ddMMyy", "MMddyy", "yyyyMM"))
                    .stream()
                            .filter(date -> !date.contains("yyyy")
                                    || digits.substring(date.indexOf('y')).matches("(19|20).*"))
                            .collect(toList());
        }
        List<String> dates = new ArrayList<>();
        boolean hasDay = found.group("c") != null;
        for (String order : hasDay ? Arrays.asList("dMy", "Mdy", "yMd") : Arrays.asList("My", "yM")) {
            String date = letters(order.charAt(0), found.group("a"))
                    + literal(found.group("mark"))
                    + letters(order.charAt(1), found.group("b"))
                    + (hasDay ? literal(found.group("otherMark")) + letters(order.charAt(2), found.group("c")) : "");
            // Two numbers without a mark between them, or a short year beside only a month, could be anything.
            if (!date.matches(".*([dy]M(?!M)|(?<!M)M[dy]).*") && (hasDay || date.contains("yyyy"))) {
                dates.add(date);
            }
        }
        return dates;
    }

    private static String letters(char field, String part) {
        if (field == 'y') {
            return part.length() == 2 ? "yy" : "yyyy";
        }
        return field == 'M' && !Character.isDigit(part.charAt(0)) ? "MMM" : String.valueOf(field);
    }

    private static String literal(String marks) {
        return marks.replaceAll("[a-zA-Z]+", "'$0'");
    }

    private static String time(Matcher found) {
        String hour = found.group("beforeHalf") == null ? "H" : "h";
        String colon = found.group("colon");
        String point = found.group("point") == null ? "." : found.group("point");
        String time = colon == null
                ? (hour + hour + "mmssSSS").substring(0, found.group("time").length())
                : hour + colon + "mm[" + colon + "ss[" + point + "SSS]]";
        if (found.group("beforeHalf") != null) {
            time += found.group("beforeHalf") + "a";
        }
        if (found.group("beforeZone") != null) {
            String offset = found.group("offset");
            time += found.group("beforeZone")
                    + (offset == null ? "z" : offset.length() == 3 ? "X" : offset.length() == 5 ? "XX" : "XXX");
        }
        String before = literal(found.group("beforeTime"));
        return before.isEmpty() ? time : "[" + before + time + "]";
    }
}
