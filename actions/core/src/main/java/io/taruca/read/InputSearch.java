package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileInfo;
import io.taruca.io.ImmutableFileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    private int finishedJobs;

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
        int jobsBefore = finishedJobs;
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
                collect(match, info.get(), this::addFile, unfinished);
            }
        }
        if (reached + unfinished.size() == before) {
            if (matches.isEmpty()) {
                throw notFound("there is no file " + input + ".");
            }
            acceptWithoutFiles(input, finishedJobs > jobsBefore);
        }
    }

    private static TarucaException notFound(String problem) {
        return new TarucaException(
                ErrorCode.INPUT_NOT_FOUND,
                problem,
                "Check the path. Names that begin with _ or . count only when they are given in full.");
    }

    /** Only what is known to be {@code whole} is a delivery. A bare folder may still be waiting for its files. */
    private void acceptWithoutFiles(Location input, boolean whole) {
        if (!whole) {
            throw notFound(input + " holds no input file.");
        }
        if (table == null || !table.input().allowEmpty()) {
            throw new TarucaException(ErrorCode.INPUT_EMPTY, input + " holds no input file.", InputFile.ALLOW_EMPTY);
        }
        reached++;
    }

    private static List<Location> expand(Location pattern) throws IOException {
        List<Location> matches = new ArrayList<>();
        if (pattern.exists()) {
            matches.add(pattern);
        } else if (GLOB.matcher(pattern.path()).find()) {
            Predicate<String> glob = matcher(pattern.name());
            for (Location parent : expand(pattern.parent())) {
                for (FileInfo entry : parent.listVisible()) {
                    // An upload is found by the name that it will have.
                    if (glob.test(entry.name()) || glob.test(finalName(entry.name()))) {
                        matches.add(parent.child(entry.name()));
                    }
                }
            }
        }
        return matches;
    }

    static String finalName(String upload) {
        return UNFINISHED.matcher(upload).replaceFirst("");
    }

    static Predicate<String> matcher(String glob) {
        try {
            GlobPattern pattern = new GlobPattern(glob);
            return name -> glob.equals(name) || pattern.matches(name);
        } catch (RuntimeException notAGlob) {
            return glob::equals;
        }
    }

    private interface FileSink {
        void add(Location file, FileInfo info) throws IOException;
    }

    private void collect(Location location, FileInfo info, FileSink files, List<Location> uploads) throws IOException {
        if (UNFINISHED.matcher(info.name()).find()
                && !(info.folder() && !info.name().endsWith("_"))) {
            uploads.add(location);
        } else if (!info.folder()) {
            files.add(location, info);
        } else if (foldersAbove.add(location.identity())) {
            List<FileInfo> entries = location.list();
            TableFolders.refuse(location, entries);
            for (FileInfo entry : entries) {
                Location child = location.child(entry.name());
                if (!entry.hidden() || UNFINISHED.matcher(entry.name()).find()) {
                    collect(child, entry, files, uploads);
                } else if (entry.name().equals(RUNNING_JOB) && !child.list().isEmpty()) {
                    uploads.add(child);
                } else if (entry.name().equals(InputFile.FINISHED_JOB)) {
                    finishedJobs++;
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
        if (Archive.isOne(info)) {
            addEntries(location, info);
        } else {
            keep(new InputFile(location, info));
        }
    }

    private void addEntries(Location location, FileInfo info) throws IOException {
        ArchiveSearch archive = new ArchiveSearch(location, info, table == null ? null : table.input());
        List<Location> visible = new ArrayList<>();
        List<Location> uploads = new ArrayList<>();
        int jobsBefore = finishedJobs;
        collect(
                archive.root(),
                ImmutableFileInfo.copyOf(info).withFolder(true),
                (entry, unused) -> visible.add(entry),
                uploads);
        for (Location upload : uploads) {
            if (archive.awaits(upload)) {
                unfinished.add(upload);
            }
        }
        if (visible.isEmpty() && uploads.isEmpty()) {
            acceptWithoutFiles(location, archive.empty() || finishedJobs > jobsBefore);
        }
        for (InputFile entry : archive.choose(visible)) {
            keep(entry);
        }
    }

    private void keep(InputFile file) throws IOException {
        reached++;
        byIdentity
                .computeIfAbsent(file.location().identity(), unused -> new ArrayList<>())
                .add(file);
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
                && target.columns().stream()
                        .allMatch(column ->
                                column.inFile() || file.givenText(column).isPresent())
                && kept.stream().allMatch(other -> differ(file, other, target));
    }

    /** A link from outside a {@code C=value} folder gives no other value than that folder. */
    private static boolean differ(InputFile file, InputFile other, TableDefinition table) {
        Map<String, String> values = file.givenValues(table);
        Map<String, String> others = other.givenValues(table);
        return table.columns().stream()
                .filter(column ->
                        !column.inFile() || (values.containsKey(column.name()) && others.containsKey(column.name())))
                .anyMatch(column -> !Objects.equals(values.get(column.name()), others.get(column.name())));
    }
}
