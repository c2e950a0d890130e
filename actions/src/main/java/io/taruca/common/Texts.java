package io.taruca.common;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Wording shared by messages. */
public final class Texts {
    private static final int MAX_QUOTED = 60;

    private Texts() {}

    public static String quote(String value) {
        return "'" + oneLine(shorten(value, MAX_QUOTED)) + "'";
    }

    public static String shorten(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length - 3) + "...";
    }

    /** Keeps a value from breaking the line, or sending control codes to a terminal. */
    public static String oneLine(String text) {
        return text.replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t")
                .replaceAll("\\p{Cc}", "?");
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

    public static Optional<String> nearest(String text, Collection<String> candidates) {
        return candidates.stream().min(Comparator.comparingInt(candidate -> distance(text, candidate)));
    }
}
