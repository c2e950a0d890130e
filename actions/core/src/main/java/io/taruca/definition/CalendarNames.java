package io.taruca.definition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The names of months and weekdays in one language. They are not Java's, which differ between its versions. A name may
 * be cut after three letters, unless another begins alike. Letter case and accents do not count.
 */
public final class CalendarNames {
    public static final int UNKNOWN = 0;

    /** A regex for one name. */
    public static final String WORD = "[\\p{L}\\p{M}]++(?:-(?i:feira))?+";

    private static final int SHORTEST_CUT = 3;
    private static final String ENGLISH = "en";
    private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
    private static final Properties NAMES = load();
    private static final Map<String, CalendarNames> KNOWN = new ConcurrentHashMap<>();

    private final Map<String, Integer> months;
    private final Map<String, Integer> weekdays;
    private final boolean includesEnglish;

    private CalendarNames(String language) {
        months = spellings(language + ".months");
        weekdays = spellings(language + ".weekdays");
        // Finnish 'mar' is November, so there an English name must not pass.
        Map<String, Integer> english = spellings(ENGLISH + ".months");
        includesEnglish = english.entrySet().stream()
                .allMatch(name ->
                        months.getOrDefault(name.getKey(), name.getValue()).equals(name.getValue()));
        if (includesEnglish) {
            english.forEach(months::putIfAbsent);
            spellings(ENGLISH + ".weekdays").forEach(weekdays::putIfAbsent);
        }
    }

    private static Properties load() {
        Properties names = new Properties();
        try (Reader file = new InputStreamReader(
                requireNonNull(CalendarNames.class.getResourceAsStream("/io/taruca/calendar-names.properties")),
                UTF_8)) {
            names.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return names;
    }

    /** The most widely used first. */
    public static List<String> languages() {
        return Arrays.asList(NAMES.getProperty("languages").split(" ", -1));
    }

    /** English unless a locale is given, whose language must be among the {@link #languages}. */
    public static CalendarNames of(Optional<Locale> locale) {
        return KNOWN.computeIfAbsent(locale.map(CalendarNames::language).orElse(ENGLISH), CalendarNames::new);
    }

    /** Java 8 gives some languages their former codes everywhere but in a tag. */
    static String language(Locale locale) {
        return locale.toLanguageTag().replaceFirst("-.*", "");
    }

    private static Map<String, Integer> spellings(String key) {
        Map<String, Integer> whole = new HashMap<>();
        Map<String, Integer> all = new HashMap<>();
        String[] lists = NAMES.getProperty(key).split(", ", -1);
        for (int i = 0; i < lists.length; i++) {
            for (String name : folded(lists[i]).split(" ", -1)) {
                whole.merge(name, i + 1, CalendarNames::ifSame);
                for (int length = SHORTEST_CUT; length < name.length(); length++) {
                    all.merge(name.substring(0, length), i + 1, CalendarNames::ifSame);
                }
            }
        }
        all.putAll(whole);
        return all;
    }

    private static Integer ifSame(Integer one, Integer other) {
        return one.equals(other) ? one : Integer.valueOf(UNKNOWN);
    }

    private static String folded(String name) {
        return ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFD))
                .replaceAll("")
                .toUpperCase(Locale.ROOT);
    }

    /** From 1 for January, or {@link #UNKNOWN}. */
    public int month(String name) {
        return months.getOrDefault(folded(name), UNKNOWN);
    }

    /** From 1 for Monday, or {@link #UNKNOWN}. */
    public int weekday(String name) {
        return weekdays.getOrDefault(folded(name), UNKNOWN);
    }

    /** Whether English names are understood too, as none of them means another month here. */
    public boolean includesEnglish() {
        return includesEnglish;
    }
}
