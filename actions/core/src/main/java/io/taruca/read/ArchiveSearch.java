package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** Makes input files of the entries that {@code input.entries} finds in one archive, and refuses what cannot be read there. */
final class ArchiveSearch {
    private final Location file;
    private final FileInfo info;
    private final @Nullable InputOptions options;
    private final Archive archive;
    private final Optional<String> glob;
    private final Predicate<String> wanted;

    ArchiveSearch(Location file, FileInfo info, @Nullable InputOptions options) throws IOException {
        this.file = file;
        this.info = info;
        this.options = options;
        archive = Archive.read(file, info);
        glob = Optional.ofNullable(options).flatMap(InputOptions::entries);
        wanted = glob.map(EntryGlob::matcher).orElse(path -> true);
        if (root().child("xl/workbook.xml").exists()) {
            throw new TarucaException(
                    ErrorCode.INPUT_UNSUPPORTED,
                    file.name() + " is an Excel workbook, although its name ends in .zip.",
                    "Rename it to end in .xlsx, and set " + Advice.setting(Key.INPUT_FORMAT, InputOptions.Kind.EXCEL)
                            + ".");
        }
    }

    Location root() {
        return archive.root();
    }

    boolean empty() {
        return archive.empty();
    }

    /** An upload is found by the name that it will have, and a running job whatever the glob. */
    boolean awaits(Location upload) throws IOException {
        String path = archive.pathOf(upload);
        return wanted.test(path)
                || wanted.test(InputSearch.finalName(path))
                || upload.info().filter(FileInfo::folder).isPresent();
    }

    /** {@code visible} are the entries that a folder's rules let through. */
    List<InputFile> choose(List<Location> visible) throws IOException {
        List<ArchiveEntry> all = new ArrayList<>();
        for (Location location : visible) {
            all.add(archive.item(location.path()).entry);
        }
        List<ArchiveEntry> chosen =
                all.stream().filter(entry -> wanted.test(entry.path())).collect(toList());
        if (chosen.isEmpty() && !all.isEmpty()) {
            throw new TarucaException(
                    ErrorCode.INPUT_NOT_FOUND,
                    file.name() + " has no entry that matches " + glob.orElse("") + "; its first is "
                            + all.get(0).path() + ".",
                    "Set "
                            + Advice.setting(
                                    Key.INPUT_ENTRIES,
                                    EntryGlob.forDataAmong(all).orElse("*")) + ", or have the right archive sent.");
        }
        Optional<String> dataGlob = EntryGlob.forDataAmong(chosen);
        Predicate<String> isData = dataGlob.map(EntryGlob::matcher).orElse(path -> true);
        List<InputFile> files = new ArrayList<>();
        long expanded = 0;
        for (ArchiveEntry entry : chosen) {
            Location location = root().child(entry.path());
            InputFile input = InputFile.inArchive(
                    file,
                    ImmutableArchiveEntry.copyOf(entry)
                            .withOfFinishedJob(InputFile.finishedJobHolds(location))
                            .withDataGlob(isData.test(entry.path()) ? null : dataGlob.orElse(null)),
                    info.modifiedMillis());
            check(input, archive.item(location.path()));
            new ExpansionLimit(input.name()).checkSize(entry.packedSize(), entry.size());
            expanded += entry.size();
            files.add(input);
        }
        new ExpansionLimit(file.name()).checkSize(info.size(), expanded);
        return files;
    }

    private void check(InputFile input, ZipDirectory.Item item) {
        String unpack = "Unpack " + file.name() + ", and load its files.";
        if (item.encrypted) {
            throw input.error(
                    ErrorCode.INPUT_UNSUPPORTED,
                    "is encrypted.",
                    "Unpack " + file.name() + " with its password, and load its files.");
        }
        if (item.oddity != null) {
            throw input.error(ErrorCode.INPUT_UNSUPPORTED, "is " + item.oddity + ".", unpack);
        }
        if (Archive.isOne(input.info())) {
            throw input.error(ErrorCode.INPUT_UNSUPPORTED, "is an archive within an archive.", unpack);
        }
        if (options != null && !options.kind().text()) {
            throw new TarucaException(
                    ErrorCode.INPUT_UNSUPPORTED,
                    file.name() + " is a ZIP archive, from which only text is read, but " + Key.INPUT_FORMAT + " is "
                            + options.kind() + ".",
                    unpack);
        }
    }
}
