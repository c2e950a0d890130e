package io.taruca.config;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The keys that are also Oozie job properties, which the workflows pass on to their actions one by one. */
public final class ForwardedKeys {
    private ForwardedKeys() {}

    public static List<String> all() {
        return Stream.concat(
                        Arrays.stream(Key.values()).filter(Key::forwarded).map(Key::toString),
                        CatalogFlags.ofFormats().stream())
                .collect(toList());
    }

    public static boolean contains(String key) {
        return Key.named(key).filter(Key::forwarded).isPresent() || CatalogFlags.isOfAFormat(key);
    }
}
