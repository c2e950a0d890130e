package io.taruca.config;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The settings file, the table file and the overrides, merged. Typed readers note each problem and carry on, so that
 * {@link #check} reports all of them together.
 */
public final class Config {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,9}) ?([KMG]?)B?");

    private static final int MOST_PROBLEMS = 25;
    private static final int LONGEST_KEY_SHOWN = 160;

    private final Map<String, String> values = new TreeMap<>();
    private final Map<String, String> origins = new HashMap<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> otherEnvironments = new TreeSet<>();
    private final String environment;
    private final List<String> columns;
    private boolean environmentHasKeys;

    public Config(PropertiesFile settings, PropertiesFile table, PropertiesFile overrides) {
        List<PropertiesFile> layers = Arrays.asList(settings, table, overrides);
        environment = highest(layers, Key.ENVIRONMENT.toString()).orElse("local");
        String listed = highest(layers, Key.COLUMNS.toString(), environment + "." + Key.COLUMNS)
                .orElse("");
        columns = listed.isEmpty()
                ? Collections.emptyList()
                : Arrays.stream(listed.split(","))
                        .map(name -> Texts.lower(strip(name)))
                        .collect(toList());
        merge(settings);
        values.keySet().stream().filter(KeyNames::tableOnly).forEach(key -> problem(key, "belongs in a table file"));
        merge(table);
        merge(overrides);
        for (String other : otherEnvironments) {
            if (!environmentHasKeys && other.length() > 5 && Texts.distance(other, environment) <= 2) {
                problem(Key.ENVIRONMENT, "is '" + environment + "', which no key uses; did you mean " + other + "?");
            }
        }
    }

    private static Optional<String> highest(List<PropertiesFile> layers, String... keys) {
        String found = null;
        for (PropertiesFile layer : layers) {
            for (String key : keys) {
                for (Map.Entry<String, String> entry : layer.entries()) {
                    if (entry.getKey().equals(key) && !entry.getValue().isEmpty()) {
                        found = entry.getValue();
                    }
                }
            }
        }
        return Optional.ofNullable(found);
    }

    private void merge(PropertiesFile layer) {
        Map<String, String> plain = new HashMap<>();
        Map<String, String> ofEnvironment = new HashMap<>();
        Set<String> seen = new HashSet<>();
        for (Map.Entry<String, String> entry : layer.entries()) {
            if (problems.size() >= MOST_PROBLEMS) {
                break;
            }
            String written = entry.getKey();
            Optional<String> key = KeyNames.canonical(written);
            String prefix = "";
            if (!key.isPresent() && written.contains(".")) {
                prefix = written.substring(0, written.indexOf('.'));
                if (prefix.equalsIgnoreCase(environment) || KeyNames.plausibleEnvironment(prefix, columns)) {
                    key = KeyNames.canonical(written.substring(prefix.length() + 1));
                }
            }
            if (!key.isPresent()
                    || !key.filter(known -> !KeyNames.appliesToFields(known))
                            .flatMap(KeyNames::column)
                            .map(name -> columns.isEmpty() || columns.contains(name))
                            .orElse(true)) {
                String cause = key.isPresent() ? " names a column that 'columns' lacks" : " is not a key";
                String shown = Texts.shorten(written, LONGEST_KEY_SHOWN);
                problems.add(layer.name() + ": " + shown + cause
                        + KeyNames.suggest(shown, columns)
                                .map(meant -> "; did you mean " + meant + "?")
                                .orElse("."));
            } else if (!seen.add(Texts.lower(prefix) + " " + key.get())) {
                problems.add(layer.name() + ": " + written + " is set more than once");
            } else if (prefix.isEmpty()) {
                plain.put(key.get(), entry.getValue());
            } else if (prefix.equalsIgnoreCase(environment)) {
                ofEnvironment.put(key.get(), entry.getValue());
                environmentHasKeys = true;
            } else {
                otherEnvironments.add(prefix);
            }
        }
        plain.putAll(ofEnvironment);
        // The URL and its file are two spellings of one setting, so a higher layer's replaces both.
        for (JdbcServer server : JdbcServer.values()) {
            if (plain.containsKey(server.url().toString())
                    || plain.containsKey(server.urlFile().toString())) {
                values.remove(server.url().toString());
                values.remove(server.urlFile().toString());
            }
        }
        values.putAll(plain);
        plain.keySet().forEach(key -> origins.put(key, layer.name()));
    }

    public List<String> columnNames() {
        return columns;
    }

    public Set<String> ruleNames() {
        Set<String> names = new TreeSet<>();
        values.keySet().forEach(key -> KeyNames.rule(key).ifPresent(names::add));
        return names;
    }

    /** The names of the columns and fields that a {@code column.} key is about. */
    public Set<String> namesWithKeys() {
        Set<String> names = new TreeSet<>();
        values.keySet().forEach(key -> KeyNames.column(key).ifPresent(names::add));
        return names;
    }

    /** Everything that was set. */
    Map<String, String> values() {
        return Collections.unmodifiableMap(values);
    }

    /** The keys that decide which rows an input gives, and what they replace. */
    public Map<String, String> rowSettings() {
        Map<String, String> found = new TreeMap<>(values);
        found.keySet()
                .removeIf(key -> !key.matches("(column|input|rule)\\..*|columns|mode|orderBy|deleteWhen")
                        || key.endsWith(".comment")
                        || key.endsWith(".expected")
                        || key.endsWith(".renamedFrom"));
        return found;
    }

    /** The keys that belong to one load rather than to the machine that runs a step of it. None is a secret. */
    public Map<String, String> loadSettings() {
        Map<String, String> found = new TreeMap<>(values);
        found.keySet().removeIf(key -> !KeyNames.shapesALoad(key));
        return found;
    }

    /** This configuration with another's {@link #loadSettings}. */
    public Config withLoadSettings(Map<String, String> others) {
        Map<String, String> all = new TreeMap<>(values);
        all.keySet().removeIf(KeyNames::shapesALoad);
        all.putAll(others);
        return of(all);
    }

    public Map<String, String> withPrefix(String prefix) {
        Map<String, String> found = new TreeMap<>();
        values.forEach((key, value) -> {
            if (key.startsWith(prefix)) {
                found.put(key.substring(prefix.length()), value);
            }
        });
        return found;
    }

    /** The stated value of a {@link Key} or a key's text. Empty means unset. */
    public Optional<String> stated(Object key) {
        return Optional.ofNullable(values.get(key.toString())).filter(value -> !value.isEmpty());
    }

    /** The stated value, or else the default. */
    public String text(Key key) {
        Optional<String> value = stated(key).isPresent() ? stated(key) : key.defaultValue();
        if (!value.isPresent()) {
            problem(key, "is required");
        }
        return value.orElse("");
    }

    /** Parses the stated value. {@code parser} throws when the value is not {@code wanted}. */
    public <T> Optional<T> parse(Object key, String wanted, Function<String, T> parser) {
        try {
            return stated(key).map(parser);
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            problem(key, "is " + Texts.quote(stated(key).orElse("")) + ", but must be " + wanted);
            return Optional.empty();
        }
    }

    public <T> T parseOrDefault(Key key, String wanted, Function<String, T> parser) {
        return parse(key, wanted, parser)
                .orElseGet(() -> parser.apply(key.defaultValue().orElse("")));
    }

    /** The stated items, without the spaces around their commas. {@code \,} is a comma within one. */
    public List<String> list(Object key) {
        return stated(key)
                .map(text -> Arrays.stream(text.split("(?<!\\\\),", -1))
                        .map(item -> item.equals(text) ? item : strip(item))
                        .map(item -> item.replace("\\,", ","))
                        .collect(toList()))
                .orElse(Collections.emptyList());
    }

    /** Text that is pasted from a document may have spaces that do not break. */
    private static String strip(String item) {
        return StringUtils.strip(item, " \t\u00A0");
    }

    public Optional<Boolean> statedFlag(Object key) {
        return parse(key, "true or false", text -> {
            require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
            return Boolean.valueOf(text);
        });
    }

    public boolean flag(Key key) {
        return statedFlag(key)
                .orElseGet(() -> key.defaultValue().map(Boolean::valueOf).orElse(false));
    }

    public Optional<Integer> statedNumber(Object key, int least) {
        return parse(key, "a whole number from " + least, text -> {
            require(Integer.parseInt(text) >= least);
            return Integer.valueOf(text);
        });
    }

    public int number(Key key, int least) {
        return statedNumber(key, least)
                .orElseGet(() -> Integer.valueOf(key.defaultValue().orElse("")));
    }

    public double ratio(Key key) {
        return parseOrDefault(key, "a number from 0 to 1", text -> {
            double ratio = Double.parseDouble(text);
            require(ratio >= 0 && ratio <= 1);
            return ratio;
        });
    }

    public Duration duration(Key key) {
        return parseOrDefault(key, "an ISO duration such as P7D or PT30S", text -> {
            require(!Duration.parse(text).isNegative());
            return Duration.parse(text);
        });
    }

    public long size(Key key) {
        return parseOrDefault(key, "a size such as 128MB", text -> {
            Matcher size = SIZE.matcher(text);
            require(size.matches() && Long.parseLong(size.group(1)) > 0);
            int power = size.group(2).isEmpty() ? 0 : "kmg".indexOf(Texts.lower(size.group(2))) + 1;
            return Long.parseLong(size.group(1)) << (10 * power);
        });
    }

    /** Matches a constant's {@code toString}, in any letter case. */
    public <E extends Enum<E>> E choice(Object key, E fallback) {
        List<E> choices = Arrays.asList(fallback.getDeclaringClass().getEnumConstants());
        return parse(
                        key,
                        "one of " + choices.stream().map(E::toString).collect(joining(", ")),
                        text -> choices.stream()
                                .filter(choice -> choice.toString().equalsIgnoreCase(text))
                                .findFirst()
                                .orElseThrow(IllegalArgumentException::new))
                .orElse(fallback);
    }

    public Optional<Pattern> regex(Object key, int groups) {
        if (stated(key)
                .filter(text -> text.chars().anyMatch(Character::isISOControl))
                .isPresent()) {
            problem(key, "holds a control character; double each backslash");
            return Optional.empty();
        }
        return parse(key, "a regular expression" + (groups > 0 ? " with a group" : ""), text -> {
            Pattern pattern = Pattern.compile(text);
            require(pattern.matcher("").groupCount() >= groups);
            return pattern;
        });
    }

    /** For parsers. */
    public static void require(boolean condition) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
    }

    public void problem(Object key, String text) {
        String origin = origins.get(key.toString());
        if (problems.size() < MOST_PROBLEMS) {
            problems.add((origin == null ? "" : origin + ": ") + key + " " + text);
        }
    }

    public void check() {
        if (problems.isEmpty()) {
            return;
        }
        String first = problems.iterator().next();
        if (problems.size() == 1) {
            throw new TarucaException(ErrorCode.CONFIG_INVALID, first, "Correct it and run again.");
        }
        throw new TarucaException(
                ErrorCode.CONFIG_INVALID,
                first + " (and " + (problems.size() < MOST_PROBLEMS ? "" : "at least ") + (problems.size() - 1)
                        + " more)",
                problems.stream().map(Texts::oneLine).collect(joining("\n  ", "Correct these and run again:\n  ", "")));
    }

    /** From one layer of keys. */
    public static Config of(Map<String, String> values) {
        return new Config(PropertiesFile.none(), PropertiesFile.none(), PropertiesFile.of("settings", values));
    }
}
