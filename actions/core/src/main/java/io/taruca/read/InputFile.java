package io.taruca.read;

import io.taruca.common.BoundedMatch;
import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.Unsupported;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.parse.BadValue;
import io.taruca.parse.ValueParser;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.output.NullOutputStream;

/** A file to load, as it was when it was found. */
public final class InputFile {

    private final Location location;
    private final FileInfo info;

    public InputFile(Location location, FileInfo info) {
        this.location = location;
        this.info = info;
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

    /** The hash of its first {@code length} bytes. */
    public String sha256(long length) throws IOException {
        try (InputStream in = location.open()) {
            MessageDigest digest = Hashes.sha256();
            IOUtils.copyLarge(new DigestInputStream(in, digest), NullOutputStream.INSTANCE, 0, length);
            return Hashes.hex(digest);
        }
    }

    /** The text of a column that is not in the file. Empty if the file's name should give it, and does not. */
    public Optional<String> givenText(Column column) {
        return column.fromFileName().isPresent()
                ? BoundedMatch.find(column.fromFileName().get(), name()).map(found -> found.group(1))
                : column.constant();
    }

    /** The values that all its rows are given, each in its one spelling, by column. */
    public Map<String, String> givenValues(TableDefinition table) {
        Map<String, String> values = new TreeMap<>();
        for (Column column : table.columns()) {
            givenText(column).ifPresent(text -> {
                try {
                    values.put(
                            column.name(),
                            ValueParser.parseStated(column, table.timestampZone(), text)
                                    .text(0, column.type(), table.timestampZone()));
                } catch (BadValue reportedWithTheRows) {
                    values.put(column.name(), text);
                }
            });
        }
        return values;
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
        if (cause instanceof Unsupported) {
            return error(
                    ErrorCode.INPUT_UNSUPPORTED,
                    "cannot be loaded: " + cause.getMessage() + ".",
                    "Have the file written again with that field as text, or leave the column out of the table.");
        }
        String reason = cause instanceof EOFException ? "it is cut off" : Texts.describe(cause);
        return error(
                ErrorCode.INPUT_CORRUPT,
                "cannot be read: " + reason + ".",
                "Have it sent again, and check input.format.");
    }
}
