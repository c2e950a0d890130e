package io.taruca.common;

import static java.util.stream.Collectors.joining;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Wording shared by messages. */
public final class Texts {
    private static final int MAX_QUOTED = 60;

    /** Around a row's value in a message, until it is known who will read that. */
    private static final char VALUE_START = '\u0001';

    private static final char VALUE_END = '\u0002';
    private static final Pattern VALUE = Pattern.compile(VALUE_START + "([^" + VALUE_END + "]*)" + VALUE_END + "?");

    /** Control codes, line separators, and the codes that turn the direction of text. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

    private Texts() {}

    /** Quotes something that an input's row holds. Only the operator's terminal and the table's folder may show it. */
    public static String value(String value) {
        return confidential(quote(value));
    }

    /** Marks a text that may hold a row's values, such as a library's message. */
    public static String confidential(String text) {
        return VALUE_START + oneLine(text) + VALUE_END;
    }

    public static String withValues(String message) {
        return VALUE.matcher(message).replaceAll("$1");
    }

    public static String withoutValues(String message) {
        return VALUE.matcher(message).replaceAll("[value]");
    }

    /** As {@link #oneLine} for each line. */
    public static String printableLines(String text) {
        return Arrays.stream(text.split("\n", -1)).map(Texts::oneLine).collect(joining("\n"));
    }

    public static String quote(String value) {
        return "'" + oneLine(shorten(value, MAX_QUOTED)) + "'";
    }

    public static String shorten(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length - 3) + "...";
    }

    /** Keeps a value from breaking the line, or sending control codes to a terminal. */
    public static String oneLine(String text) {
        return UNPRINTABLE
                .matcher(text.replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t"))
                .replaceAll("?");
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    /** The first line of the innermost message, which is where libraries put the reason. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause.getMessage() != null ? cause : root;
        }
        if (root instanceof TarucaException) {
            return ((TarucaException) root).problem();
        }
        String message = root.getMessage() == null
                ? root.toString()
                : root.getMessage().trim().split("\\R", 2)[0];
        if (root instanceof AccessDeniedException) {
            return "permission denied: " + message;
        }
        return root instanceof NoSuchFileException ? "no such file or folder: " + message : message;
    }

    public static int distance(String left, String right) {
        return LevenshteinDistance.getDefaultInstance().apply(lower(left), lower(right));
    }

    /** The candidate that {@code text} may be a slip for. */
    public static Optional<String> nearest(String text, Collection<String> candidates) {
        return candidates.stream()
                .filter(candidate -> isNear(text, candidate))
                .min(Comparator.comparingInt(candidate -> distance(text, candidate)));
    }

    /** At most three letters differ, and about a third of the word between dots in which the first does. */
    private static boolean isNear(String text, String candidate) {
        int first = Math.max(0, StringUtils.indexOfDifference(lower(text), lower(candidate)));
        String word = StringUtils.substringBefore(text.substring(text.lastIndexOf('.', first - 1) + 1), ".");
        int most = Math.min(3, Math.max(1, (word.length() + 1) / 3));
        return Math.abs(candidate.length() - text.length()) <= most && distance(text, candidate) <= most;
    }
}
