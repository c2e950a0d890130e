package io.taruca.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.config.Format;
import io.taruca.config.Key;
import java.util.List;
import java.util.Optional;

/** Writes the commented list of keys in a shipped {@code job.properties}. Nothing deploys that file. */
final class JobPropertiesFile {
    private static final String BEGIN = "# BEGIN generated keys\n";
    private static final String END = "# END generated keys\n";

    private JobPropertiesFile() {}

    /** A key that the file shows elsewhere, with an example, is not listed again. */
    static String withKeys(String text, List<String> keys) {
        assertThat(text).containsSubsequence(BEGIN, END);
        String before = text.substring(0, text.indexOf(BEGIN)) + BEGIN;
        String after = text.substring(text.indexOf(END));
        List<String> ownLines = (before + after).lines().toList();
        return keys.stream()
                .filter(key -> ownLines.stream()
                        .noneMatch(line -> line.startsWith(key + "=") || line.startsWith("#" + key + "=")))
                .map(key -> "#" + key + "=" + shownDefault(key) + "\n")
                .collect(joining("", before, after));
    }

    private static String shownDefault(String name) {
        return Key.named(name)
                .or(() -> generalFlagBehind(name))
                // Its default is relative, which Oozie's launchers refuse.
                .filter(key -> key != Key.WAREHOUSE)
                .flatMap(Key::defaultValue)
                .orElse("");
    }

    private static Optional<Key> generalFlagBehind(String formatsFlag) {
        for (Format format : Format.installed()) {
            for (CatalogKind catalog : CatalogKind.values()) {
                if (formatsFlag.startsWith(format.upperCase() + "_")
                        && CatalogFlags.bearingOn(catalog).contains(formatsFlag)) {
                    return Optional.of(format.traits().generalFlag(catalog));
                }
            }
        }
        return Optional.empty();
    }
}
