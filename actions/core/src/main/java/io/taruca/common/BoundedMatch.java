package io.taruca.common;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs a user's regular expression so that it neither overflows the stack nor backtracks for ever. */
public final class BoundedMatch {
    private static final long STEPS_A_TEXT = 20_000_000;
    private static final long STEPS_A_CHARACTER = 1000;

    /** Java's matcher takes a few frames for each repetition of a group. Only the part that is used takes memory. */
    private static final long DEEP_STACK_BYTES = 256L << 20;

    private BoundedMatch() {}

    /** Whether all of {@code text} matches. */
    public static boolean matches(Pattern pattern, String text) {
        return run(pattern, text, Matcher::matches).isPresent();
    }

    public static Optional<MatchResult> find(Pattern pattern, String text) {
        return run(pattern, text, Matcher::find).map(Matcher::toMatchResult);
    }

    private static Optional<Matcher> run(Pattern pattern, String text, Predicate<Matcher> search) {
        try {
            return attempt(pattern, text, search);
        } catch (StackOverflowError shallow) {
            try {
                return CompletableFuture.supplyAsync(
                                () -> attempt(pattern, text, search),
                                task -> new Thread(null, task, "taruca-match", DEEP_STACK_BYTES).start())
                        .join();
            } catch (CompletionException e) {
                throw tooCostly(pattern, text);
            }
        }
    }

    private static Optional<Matcher> attempt(Pattern pattern, String text, Predicate<Matcher> search) {
        Matcher matcher = pattern.matcher(new Metered(pattern, text));
        return search.test(matcher) ? Optional.of(matcher) : Optional.empty();
    }

    private static TarucaException tooCostly(Pattern pattern, String text) {
        return new TarucaException(
                ErrorCode.LIMIT_EXCEEDED,
                "the pattern " + Texts.quote(pattern.pattern()) + " takes too long on " + Texts.value(text) + ".",
                "Write it without a repetition inside a repetition: [a-z ]+ in the place of ([a-z]+ ?)+, for example.");
    }

    /** Counts the matcher's steps by the characters that it asks for. */
    private static final class Metered implements CharSequence {
        private final Pattern pattern;
        private final String text;
        private long stepsLeft;

        Metered(Pattern pattern, String text) {
            this.pattern = pattern;
            this.text = text;
            this.stepsLeft = STEPS_A_TEXT + STEPS_A_CHARACTER * text.length();
        }

        @Override
        public char charAt(int index) {
            if (--stepsLeft < 0) {
                throw tooCostly(pattern, text);
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.substring(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
