package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Advice;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Works out the settings that would cure a text file's faults. */
final class TextAdvice {
    static final String ESCAPE = Advice.setting(Key.INPUT_ESCAPE, "\\");

    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}\"'_ \\uFEFF]{1,4}");
    private static final Pattern COMMENT = Pattern.compile("#|-- |//");
    private static final int MOST_SEPARATORS = 20;
    private static final int LONGEST_LINE_SPELT = 60;

    private TextAdvice() {}

    /** What might separate this line's fields, the most frequent first. */
    static List<String> separatorsIn(String line) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (Matcher run = PUNCTUATION.matcher(line); run.find(); ) {
            counts.merge(run.group(), 1, Integer::sum);
        }
        Stream<String> runs = counts.keySet().stream()
                .sorted(Comparator.comparing(counts::get, Comparator.reverseOrder()))
                .limit(MOST_SEPARATORS);
        return Stream.concat(runs.flatMap(run -> Stream.of(run, run.substring(0, 1))), Stream.of(" "))
                .distinct()
                .collect(toList());
    }

    static String separator(String separator) {
        return Advice.setting(Key.INPUT_SEPARATOR, spelt(separator));
    }

    static String spelt(String separator) {
        return separator.equals("\t") ? "tab" : separator;
    }

    /** The setting that leaves out lines like this one, besides those that are left out already. */
    static String skipping(InputOptions options, String line) {
        return Advice.confidentialSetting(Key.INPUT_SKIP_PATTERN, skipPattern(options, line));
    }

    static String skipPattern(InputOptions options, String line) {
        return options.skipPattern().map(stated -> stated + "|").orElse("") + patternFor(line);
    }

    /** Numbers may be others in another day's file. */
    private static String patternFor(String line) {
        Matcher comment = COMMENT.matcher(line);
        if (comment.lookingAt()) {
            return "^" + comment.group().replace(" ", "\\s");
        }
        String whole = line.trim();
        String start = StringUtils.left(whole, LONGEST_LINE_SPELT);
        String pattern = start.replaceAll("[\\\\.\\[\\]{}()*+?^$|]", "\\\\$0")
                .replaceAll("\\d+", "\\\\d+")
                .replaceAll("\\s+", "\\\\s+")
                .replaceAll("[\\p{Cc}`]", ".");
        return "^\\s*" + pattern + (start.equals(whole) ? "\\s*$" : "");
    }

    /** Whether a backslash in this record may be the escape of a separator, a quote or a line break. */
    static boolean mayBeEscaped(Dialect dialect, String record) {
        return !dialect.escape().isPresent()
                && (record.endsWith("\\")
                        || record.contains("\\" + dialect.separator())
                        || dialect.quote()
                                .filter(quote -> record.contains("\\" + quote))
                                .isPresent());
    }
}
