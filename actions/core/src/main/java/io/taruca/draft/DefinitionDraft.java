package io.taruca.draft;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.read.ArchiveEntry;
import io.taruca.read.InputFile;
import io.taruca.read.InputSearch;
import io.taruca.read.Sketch;
import io.taruca.read.Sketches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** A table definition that loads a sample as it stands. */
public final class DefinitionDraft {
    /** What another quote or escape may cure. */
    private static final Set<ErrorCode> OF_DIALECT =
            EnumSet.of(ErrorCode.ROW_MALFORMED, ErrorCode.ROW_FIELD_COUNT, ErrorCode.HEADER_MISSING_COLUMN);

    private static final String USUAL_OLD_CHARSET = "windows-1252";

    private final Map<String, String> keys = new TreeMap<>();
    private final FileSystems fileSystems;
    private final Log log;

    /** The {@code input.} keys of {@code config} are taken as they are. */
    public DefinitionDraft(Config config, FileSystems fileSystems, Log log) {
        this.fileSystems = fileSystems;
        this.log = log;
        config.withPrefix("input.").forEach((key, value) -> keys.put("input." + key, value));
    }

    public String of(Location sample) throws IOException {
        List<InputFile> files = InputSearch.find(Collections.singletonList(sample), withoutColumns(), log);
        Optional<String> dataEntries = files.stream()
                .map(file -> file.entry().map(ArchiveEntry::dataGlob))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
        if (dataEntries.isPresent() && keys.putIfAbsent(Key.INPUT_ENTRIES.toString(), dataEntries.get()) == null) {
            return of(sample);
        }
        // The largest part of a job is the likeliest to have rows.
        List<InputFile> largestFirst = files.stream()
                .sorted(Comparator.comparingLong(InputFile::size).reversed())
                .collect(toList());
        if (files.isEmpty()) {
            throw new TarucaException(
                    ErrorCode.INPUT_EMPTY, sample + " holds no input file.", "Give a file with some rows.");
        }
        Sketches.keysOfItsKind(largestFirst.get(0)).forEach((key, value) -> keys.putIfAbsent(key.toString(), value));
        try {
            return firstThatLoads(largestFirst);
        } catch (TarucaException e) {
            if (e.code() != ErrorCode.INPUT_CHARSET
                    || !withoutColumns().input().kind().text()
                    || keys.putIfAbsent(Key.INPUT_CHARSET.toString(), USUAL_OLD_CHARSET) != null) {
                throw e;
            }
            log.warn(e.problem() + " The definition says " + USUAL_OLD_CHARSET + ": check that with the supplier.");
            return "# The text is not UTF-8. Its charset is a guess.\n" + firstThatLoads(largestFirst);
        }
    }

    private String firstThatLoads(List<InputFile> files) throws IOException {
        TableDefinition known = withoutColumns();
        List<TarucaException> refusals = new ArrayList<>();
        for (Sketch sketch : Sketches.of(files.get(0), known.input(), fileSystems)) {
            try {
                return new Trial(files, sketch, keys, known.columns().get(0), fileSystems).definition();
            } catch (TarucaException e) {
                if (!OF_DIALECT.contains(e.code())) {
                    throw e;
                }
                refusals.add(e);
            }
        }
        throw refusals.isEmpty()
                ? new TarucaException(
                        ErrorCode.INPUT_EMPTY, files.get(0).name() + " has no values.", "Give a file with some rows.")
                : refusals.get(0);
    }

    /** A table with the keys so far, and one string that stands for any column. */
    private TableDefinition withoutColumns() {
        Map<String, String> all = new TreeMap<>(keys);
        all.put(Key.COLUMNS.toString(), "c");
        return DefinitionReader.read(new Settings(Config.of(all)));
    }
}
