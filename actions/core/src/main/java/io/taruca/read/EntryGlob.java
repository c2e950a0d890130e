package io.taruca.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.Texts;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The values of {@code input.entries}: what one finds, and which to advise. */
final class EntryGlob {
    private static final Pattern NOTE = Pattern.compile(
            "(?i)(read.?me|l[eé]e?.?me|lisez.?moi|liesmich|licen[cs]e|notice|notes?|manifest|changelog|checksums?"
                    + "|(md5|sha\\d+)sums?|schema|layout)(\\..*)?|.*\\.(md|pdf|docx?|html?|md5|sha\\d+|sig|asc)");
    private static final Pattern USUAL = Pattern.compile("csv|tsv|psv|dat|(nd)?jsonl?");
    private static final int MOST_NAMES = 20;

    private EntryGlob() {}

    /** It finds an entry by its path in the archive, or by its name alone. */
    static Predicate<String> matcher(String glob) {
        Predicate<String> matches = InputSearch.matcher(glob);
        return path -> matches.test(path) || matches.test(name(path));
    }

    /** A glob for exactly those entries that look like the data: no notes, and of the likeliest extension. */
    static Optional<String> forDataAmong(List<ArchiveEntry> entries) {
        Collection<List<ArchiveEntry>> byExtension = entries.stream()
                .filter(entry -> !NOTE.matcher(name(entry.path())).matches())
                .collect(groupingBy(EntryGlob::extension, TreeMap::new, toList()))
                .values();
        if (byExtension.isEmpty()) {
            return Optional.empty();
        }
        Comparator<List<ArchiveEntry>> usual = Comparator.comparing(
                group -> USUAL.matcher(extension(group.get(0))).matches());
        Set<String> data = Collections.max(
                        byExtension,
                        usual.thenComparingLong(group ->
                                group.stream().mapToLong(ArchiveEntry::size).sum()))
                .stream()
                .map(ArchiveEntry::path)
                .collect(toSet());
        String endings = anyOf(data.stream().map(EntryGlob::ending));
        String beginning = escape(
                StringUtils.getCommonPrefix(data.stream().map(EntryGlob::name).toArray(String[]::new))
                        .replaceFirst("(?s)[\\d.].*", ""));
        return Stream.of(
                        "*" + endings,
                        beginning + "*" + endings,
                        anyOf(data.stream().limit(MOST_NAMES)))
                .filter(glob -> entries.stream()
                        .map(ArchiveEntry::path)
                        .filter(matcher(glob))
                        .collect(toSet())
                        .equals(data))
                .findFirst();
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** Such as {@code .csv.gz}. */
    private static String ending(String path) {
        String name = name(path);
        String plain = Codec.plainName(name);
        return name.substring(plain.contains(".") ? plain.lastIndexOf('.') : plain.length());
    }

    private static String extension(ArchiveEntry entry) {
        return Texts.lower(StringUtils.substringAfterLast(Codec.plainName(name(entry.path())), "."));
    }

    private static String anyOf(Stream<String> texts) {
        Set<String> escaped = texts.map(EntryGlob::escape).collect(toCollection(TreeSet::new));
        return escaped.size() == 1 ? escaped.iterator().next() : "{" + String.join(",", escaped) + "}";
    }

    private static String escape(String text) {
        return text.replaceAll("[*?\\[\\]{},\\\\]", "\\\\$0");
    }
}
