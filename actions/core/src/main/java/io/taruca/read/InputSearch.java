package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.hadoop.fs.GlobPattern;

/** Finds the files that files, folders and globs stand for, each once, and refuses what is no finished input. */
public final class InputSearch {
    private static final Pattern GLOB = Pattern.compile("[*?\\[{]");
    private static final Pattern UNFINISHED = Pattern.compile("(?i)\\.(_COPYING_|part|filepart|crdownload|tmp)$");

    /** A Hadoop or Spark job keeps this folder until it has committed its output. */
    private static final String RUNNING_JOB = "_temporary";

    private final @Nullable TableDefinition table;
    private final Log log;
    private final Map<String, List<InputFile>> byIdentity = new LinkedHashMap<>();
    private final Set<String> foldersAbove = new HashSet<>();
    private final List<Location> unfinished = new ArrayList<>();
    private int reached;

    private InputSearch(@Nullable TableDefinition table, Log log) {
        this.table = table;
        this.log = log;
    }

    /** A name that exists is never taken as a glob. {@code table} is the one that they are for, if there is one yet. */
    public static List<InputFile> find(List<Location> inputs, @Nullable TableDefinition table, Log log)
            throws IOException {
        InputSearch search = new InputSearch(table, log);
        for (Location input : inputs) {
            search.add(input, inputs.size() == 1);
        }
        return search.files();
    }

    private void add(Location input, boolean alone) throws IOException {
        int before = reached + unfinished.size();
        Optional<FileInfo> named = input.info();
        List<Location> matches = named.isPresent() ? Collections.singletonList(input) : expand(input);
        Set<String> checked = new HashSet<>();
        for (Location match : matches) {
            Optional<FileInfo> info = match.info();
            // One file that is named in full is meant. Several may be the shell's expansion of a glob.
            boolean meant = alone && named.filter(file -> !file.folder()).isPresent();
            if (!meant && checked.add(match.parent().uri())) {
                TableFolders.refusePartOfOne(match.parent());
            }
            if (info.isPresent() && meant && !match.name().endsWith("._COPYING_")) {
                addFile(match, info.get());
            } else if (info.isPresent()) {
                collect(match, info.get());
            }
        }
        if (reached + unfinished.size() == before) {
            throw new TarucaException(
                    ErrorCode.INPUT_NOT_FOUND,
                    matches.isEmpty() ? "there is no file " + input + "." : input + " holds no input file.",
                    "Check the path. Names that begin with _ or . count only when they are given in full.");
        }
    }

    private static List<Location> expand(Location pattern) throws IOException {
        List<Location> matches = new ArrayList<>();
        if (pattern.exists()) {
            matches.add(pattern);
        } else if (GLOB.matcher(pattern.path()).find()) {
            for (Location parent : expand(pattern.parent())) {
                for (FileInfo entry : parent.listVisible()) {
                    // An upload is found by the name that it will have.
                    if (matches(pattern.name(), entry.name())
                            || matches(
                                    pattern.name(),
                                    UNFINISHED.matcher(entry.name()).replaceFirst(""))) {
                        matches.add(parent.child(entry.name()));
                    }
                }
            }
        }
        return matches;
    }

    private static boolean matches(String glob, String name) {
        try {
            return glob.equals(name) || new GlobPattern(glob).matches(name);
        } catch (RuntimeException notAGlob) {
            return false;
        }
    }

    private void collect(Location location, FileInfo info) throws IOException {
        if (UNFINISHED.matcher(info.name()).find()
                && !(info.folder() && !info.name().endsWith("_"))) {
            unfinished.add(location);
        } else if (!info.folder()) {
            addFile(location, info);
        } else if (foldersAbove.add(location.identity())) {
            List<FileInfo> entries = location.list();
            TableFolders.refuse(location, entries);
            for (FileInfo entry : entries) {
                Location child = location.child(entry.name());
                if (!entry.hidden() || UNFINISHED.matcher(entry.name()).find()) {
                    collect(child, entry);
                } else if (entry.name().equals(RUNNING_JOB) && !child.list().isEmpty()) {
                    unfinished.add(child);
                }
            }
            foldersAbove.remove(location.identity());
        }
    }

    private void addFile(Location location, FileInfo info) throws IOException {
        if (info.oddity() != null) {
            throw new TarucaException(
                    ErrorCode.INPUT_UNSUPPORTED,
                    location + " is " + info.oddity() + ".",
                    "Put a plain file in its place, or take it out of the input.");
        }
        reached++;
        byIdentity
                .computeIfAbsent(location.identity(), unused -> new ArrayList<>())
                .add(new InputFile(location, info));
    }

    private List<InputFile> files() {
        for (Location upload : unfinished) {
            if (table == null || !table.appends() || byIdentity.isEmpty()) {
                throw new TarucaException(
                        ErrorCode.INPUT_INCOMPLETE,
                        upload + " is still being written, or was left unfinished.",
                        "Wait until it is complete, or take it out of the input.");
            }
            log.warn("Passed over " + upload + ", which is unfinished.");
        }
        List<InputFile> files = new ArrayList<>();
        byIdentity.values().forEach(names -> files.addAll(once(names)));
        return files;
    }

    /** One file under its own name rather than a link's. Only a name that gives its rows other values counts again. */
    private List<InputFile> once(List<InputFile> names) {
        names.sort(Comparator.comparing(file -> file.location().isLink()));
        List<InputFile> kept = new ArrayList<>(names.subList(0, 1));
        for (InputFile other : names.subList(1, names.size())) {
            if (givesOtherValues(other, kept)) {
                kept.add(other);
            } else if (!other.location().uri().equals(kept.get(0).location().uri())) {
                log.warn(other.location() + " is the same file as "
                        + kept.get(0).location() + ", which is loaded once.");
            }
        }
        return kept;
    }

    private boolean givesOtherValues(InputFile file, List<InputFile> kept) {
        TableDefinition target = table;
        return target != null
                && file.givenValues(target).size()
                        == target.columns().stream()
                                .filter(column -> !column.inFile())
                                .count()
                && kept.stream().noneMatch(other -> other.givenValues(target).equals(file.givenValues(target)));
    }
}
