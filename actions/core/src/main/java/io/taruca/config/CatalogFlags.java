package io.taruca.config;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The flags that decide whether a table is registered in a catalog. Each installed format has one for each catalog. */
public final class CatalogFlags {
    private static final Pattern OF_A_FORMAT = Pattern.compile("([A-Z0-9]+)_createExternalTableUsing(Spark|Hive)");

    private CatalogFlags() {}

    private static String of(Format format, CatalogKind catalog) {
        return format.upperCase() + "_createExternalTableUsing" + catalog;
    }

    /** The flags of every installed format. */
    static List<String> ofFormats() {
        return Format.installed().stream()
                .flatMap(format -> Arrays.stream(CatalogKind.values()).map(catalog -> of(format, catalog)))
                .collect(toList());
    }

    static boolean isOfAFormat(String key) {
        Matcher flag = OF_A_FORMAT.matcher(key);
        return flag.matches() && Format.of(flag.group(1)).isInstalled();
    }

    /** Every flag that can have a say on {@code catalog}, whatever the table's format. */
    public static List<String> bearingOn(CatalogKind catalog) {
        Set<String> flags = new LinkedHashSet<>();
        Stream.of(Key.CREATE_TABLE, Key.CREATE_DQ_TABLE, Key.CREATE_OLD_VALUE_TABLE)
                .forEach(key -> flags.add(key.toString()));
        Format.installed()
                .forEach(
                        format -> flags.add(format.traits().generalFlag(catalog).toString()));
        Format.installed().forEach(format -> flags.add(of(format, catalog)));
        return new ArrayList<>(flags);
    }

    /** The key that decides for this format: its own flag if that is set, and otherwise the general one. */
    public static String deciding(Format format, CatalogKind catalog, Config config) {
        String own = of(format, catalog);
        return config.stated(own).isPresent()
                ? own
                : format.traits().generalFlag(catalog).toString();
    }

    public static boolean isOn(Format format, CatalogKind catalog, Config config) {
        return config.statedFlag(of(format, catalog))
                .orElseGet(() -> config.flag(format.traits().generalFlag(catalog)));
    }

    /** Notes each flag that is neither true nor false, used by this table or not. */
    static void check(Config config) {
        config.values().keySet().stream()
                .filter(key -> isOfAFormat(key)
                        || Key.named(key).filter(Key::isCatalogFlag).isPresent())
                .forEach(config::statedFlag);
    }
}
