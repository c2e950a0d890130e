package io.taruca.config;

import io.taruca.common.Texts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Knows which keys exist, and what a wrong one was meant to be. */
final class KeyNames {
    private static final Pattern COLUMN = Pattern.compile("column\\.([^.]+)\\.(.+)");
    private static final Pattern RULE = Pattern.compile("rule\\.([^.]+)\\.(check|onViolation|scope)");
    private static final List<String> GROUPS = Arrays.asList("input", "column", "spark", "hadoop", "iceberg", "oozie");

    private static final Set<Key> LOAD_KEYS = EnumSet.of(
            Key.COLUMNS,
            Key.MODE,
            Key.ORDER_BY,
            Key.DELETE_WHEN,
            Key.COMPRESSION,
            Key.TARGET_FILE_SIZE,
            Key.TIMESTAMP_ZONE,
            Key.MAX_REJECTED_RATIO,
            Key.MAX_DELETED_RATIO,
            Key.FORCE,
            Key.EXPECTED_COLUMN,
            Key.EXPECTED_VALUE,
            Key.BUSINESS_DATE,
            Key.FEED);

    private KeyNames() {}

    /** The key with its column's name in lower case, if it is a key at all. */
    static Optional<String> canonical(String key) {
        Matcher column = COLUMN.matcher(key);
        if (column.matches()) {
            return Arrays.stream(ColumnKey.values())
                    .filter(candidate -> candidate.toString().equals(column.group(2)))
                    .map(found -> found.of(Texts.lower(column.group(1))))
                    .findFirst();
        }
        boolean known = key.startsWith("spark.")
                || key.startsWith("hadoop.")
                || key.startsWith("iceberg.")
                || RULE.matcher(key).matches()
                || Key.named(key).isPresent()
                || CatalogFlags.isOfAFormat(key);
        return known ? Optional.of(key) : Optional.empty();
    }

    static Optional<String> column(String key) {
        Matcher column = COLUMN.matcher(key);
        return column.matches() ? Optional.of(column.group(1)) : Optional.empty();
    }

    /** Whether it may also name a field that is no column. */
    static boolean appliesToFields(String key) {
        return key.endsWith("." + ColumnKey.SENSITIVE);
    }

    static Optional<String> rule(String key) {
        Matcher rule = RULE.matcher(key);
        return rule.matches() ? Optional.of(rule.group(1)) : Optional.empty();
    }

    static boolean shapesALoad(String key) {
        return key.matches("(column|input|rule)\\..*")
                || Key.named(key).filter(LOAD_KEYS::contains).isPresent();
    }

    static boolean tableOnly(String key) {
        return column(key).isPresent()
                || rule(key).isPresent()
                || Key.named(key).filter(Key::tableOnly).isPresent();
    }

    /** {@code inptu.format} and {@code price.type} look like keys of an environment, but are slips. */
    static boolean plausibleEnvironment(String prefix, Collection<String> columns) {
        return !columns.contains(Texts.lower(prefix))
                && GROUPS.stream().noneMatch(group -> prefix.length() > 3 && Texts.distance(group, prefix) <= 2);
    }

    static Optional<String> suggest(String key, Collection<String> columns) {
        List<String> candidates = new ArrayList<>();
        Arrays.stream(Key.values()).forEach(known -> candidates.add(known.toString()));
        candidates.addAll(CatalogFlags.ofFormats());
        for (String column : columns) {
            Arrays.stream(ColumnKey.values()).forEach(known -> candidates.add(known.of(column)));
        }
        String[] parts = key.split("\\.", 3);
        if (parts.length == 3) {
            candidates.add("rule." + parts[1] + ".check");
            candidates.add("rule." + parts[1] + ".onViolation");
            candidates.add("rule." + parts[1] + ".scope");
        }
        for (String completed :
                Arrays.asList("column." + key, "input." + key, key.replaceFirst("\\.([^.]*)$", ".partition.$1"))) {
            if (candidates.contains(completed)) {
                return Optional.of(completed);
            }
        }
        return Texts.nearest(key, candidates);
    }
}
