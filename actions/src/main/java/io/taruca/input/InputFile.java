package io.taruca.input;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.fs.FileInfo;
import io.taruca.fs.Location;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.GlobPattern;

/** A file to load, as it was when it was found. */
public final class InputFile {
    private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

    private final Location location;
    private final FileInfo info;

    InputFile(Location location, FileInfo info) {
        this.location = location;
        this.info = info;
    }

    /** The files that files, folders and globs stand for, each once. A name that exists is never taken as a glob. */
    public static List<InputFile> find(List<Location> inputs) throws IOException {
        Map<String, InputFile> files = new LinkedHashMap<>();
        for (Location input : inputs) {
            List<Location> matches = expand(input);
            List<InputFile> found = new ArrayList<>();
            for (Location match : matches) {
                Optional<FileInfo> info = match.info();
                if (info.isPresent()) {
                    collect(match, info.get(), found);
                }
            }
            if (found.isEmpty()) {
                throw new TarucaException(
                        ErrorCode.INPUT_NOT_FOUND,
                        matches.isEmpty() ? "there is no file " + input + "." : input + " holds no input file.",
                        "Check the path. Names that begin with _ or . count only when they are given in full.");
            }
            found.forEach(file -> files.putIfAbsent(file.location.uri(), file));
        }
        return new ArrayList<>(files.values());
    }

    private static List<Location> expand(Location pattern) throws IOException {
        List<Location> matches = new ArrayList<>();
        if (pattern.exists()) {
            matches.add(pattern);
        } else if (GLOB.matcher(pattern.path()).find()) {
            for (Location parent : expand(pattern.parent())) {
                for (FileInfo entry : parent.listVisible()) {
                    if (matches(pattern.name(), entry.name())) {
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

    private static void collect(Location location, FileInfo info, List<InputFile> files) throws IOException {
        if (!info.folder()) {
            files.add(new InputFile(location, info));
            return;
        }
        for (FileInfo entry : location.listVisible()) {
            collect(location.child(entry.name()), entry, files);
        }
    }

    public Location location() {
        return location;
    }

    public String name() {
        return location.name();
    }

    public long size() {
        return info.size();
    }

    public long modifiedMillis() {
        return info.modifiedMillis();
    }

    public String sha256() throws IOException {
        try (HashedStream in = new HashedStream(location, 0)) {
            return in.finish();
        }
    }

    TarucaException error(ErrorCode code, String problem, String advice) {
        return new TarucaException(code, name() + " " + problem, advice);
    }

    TarucaException error(ErrorCode code, long line, String problem, String advice) {
        return error(code, "line " + line + ": " + problem, advice);
    }

    TarucaException empty() {
        return error(ErrorCode.INPUT_EMPTY, "is empty.", "Have it sent again, or leave it out of the input.");
    }

    TarucaException corrupt(Exception cause) {
        String reason = cause instanceof EOFException ? "it is cut off" : Texts.describe(cause);
        return error(
                ErrorCode.INPUT_CORRUPT,
                "cannot be read: " + reason + ".",
                "Have it sent again, and check input.format.");
    }
}
