package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.io.FileIO;
import io.taruca.io.FileInfo;
import io.taruca.io.ImmutableFileInfo;
import io.taruca.io.Location;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipException;
import org.apache.commons.io.IOUtils;

/** A ZIP file as a folder that can only be read. An entry's path is the archive's, followed by its own. */
final class Archive implements FileIO {
    static final String EXTENSION = ".zip";

    private final Location file;
    private final long modifiedMillis;
    private final Map<String, ZipDirectory.Item> items = new HashMap<>();
    private final Map<String, List<FileInfo>> folders = new HashMap<>();

    private Archive(Location file, long modifiedMillis) {
        this.file = file;
        this.modifiedMillis = modifiedMillis;
        folders.put(file.path(), new ArrayList<>());
    }

    static boolean isOne(FileInfo file) {
        return Texts.lower(file.name()).endsWith(EXTENSION) && file.size() > 0;
    }

    static Archive read(Location file, FileInfo info) throws IOException {
        Archive archive = new Archive(file, info.modifiedMillis());
        ExpansionLimit limit = new ExpansionLimit(file.name());
        try {
            for (ZipDirectory.Item item : ZipDirectory.read(file, info.size())) {
                archive.add(item);
                limit.checkEntries(archive.items.size() + archive.folders.size() - 1L);
            }
        } catch (ZipException | EOFException e) {
            throw WrongKind.ofArchive(new InputFile(file, info)).orElse(damaged(file.name(), e));
        }
        return archive;
    }

    /** Where one entry can be read, without the others. */
    static Location locate(Location file, ArchiveEntry entry, long modifiedMillis) {
        Archive archive = new Archive(file, modifiedMillis);
        Location location = archive.root().child(entry.path());
        archive.items.put(location.path(), new ZipDirectory.Item(entry, null, false));
        return location;
    }

    static TarucaException damaged(String name, IOException cause) {
        return new TarucaException(
                ErrorCode.INPUT_CORRUPT,
                name + " cannot be read: " + InputFile.reason(cause) + ".",
                "Have it sent again.");
    }

    private void add(ZipDirectory.Item item) {
        Location at = root().child(item.entry.path());
        if (folders.containsKey(at.path()) || items.put(at.path(), item) != null) {
            throw twice(at);
        }
        for (boolean isNew = true; isNew; at = at.parent()) {
            String parent = at.parent().path();
            if (items.containsKey(parent)) {
                throw twice(at.parent());
            }
            isNew = !folders.containsKey(parent);
            folders.computeIfAbsent(parent, unused -> new ArrayList<>()).add(describe(at.path()));
        }
    }

    private TarucaException twice(Location entry) {
        return new TarucaException(
                ErrorCode.INPUT_UNSUPPORTED,
                file.name() + " has two entries named " + pathOf(entry) + ".",
                "Have it packed again, with each name once.");
    }

    Location root() {
        return new Location(this, file.path());
    }

    boolean empty() {
        return items.isEmpty();
    }

    /** Within the archive. */
    String pathOf(Location entry) {
        return entry.path().substring(file.path().length() + 1);
    }

    ZipDirectory.Item item(String path) throws FileNotFoundException {
        ZipDirectory.Item item = items.get(path);
        if (item == null) {
            throw new FileNotFoundException(path);
        }
        return item;
    }

    private FileInfo describe(String path) {
        ZipDirectory.Item item = items.get(path);
        return ImmutableFileInfo.of(
                        new Location(this, path).name(),
                        item == null,
                        item == null ? 0 : item.entry.size(),
                        modifiedMillis)
                .withOddity(item == null ? null : item.oddity);
    }

    @Override
    public String uriPrefix() {
        return file.uri().substring(0, file.uri().length() - file.path().length());
    }

    @Override
    public Optional<FileInfo> info(String path) {
        return items.containsKey(path) || folders.containsKey(path) ? Optional.of(describe(path)) : Optional.empty();
    }

    @Override
    public List<FileInfo> list(String path) {
        return folders.getOrDefault(path, Collections.emptyList());
    }

    @Override
    public String identity(String path) throws IOException {
        return file.identity() + path.substring(file.path().length());
    }

    @Override
    public boolean isLink(String path) {
        return file.isLink();
    }

    @Override
    public InputStream open(String path, long offset) throws IOException {
        InputStream in = new EntryStream(file, item(path).entry);
        IOUtils.skipFully(in, offset);
        return in;
    }

    @Override
    public OutputStream create(String path) throws IOException {
        throw new IOException(file + " can only be read");
    }

    @Override
    public void delete(String path) throws IOException {
        throw new IOException(file + " can only be read");
    }
}
