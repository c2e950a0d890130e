package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.Partitions;
import io.taruca.definition.InputOptions;
import io.taruca.fileformat.BatchReader;
import io.taruca.io.FileSystems;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds how a sample file might be read, before there is a definition. Stated keys are taken as they are. */
public final class Sketches {
    /** What exporters write for null. */
    public static final List<String> USUAL_NULLS = Collections.unmodifiableList(Arrays.asList(
            "\\N",
            "NULL",
            "null",
            "(null)",
            "None",
            "NA",
            "N/A",
            "n/a",
            "?",
            "-",
            "0000-00-00",
            "0000-00-00 00:00:00",
            "00000000",
            "00.00.0000"));

    private Sketches() {}

    /** The keys that the file's first bytes call for. */
    public static Map<Key, String> keysOfItsKind(InputFile file) {
        Map<Key, String> keys = new EnumMap<>(Key.class);
        FileKind kind = FileKind.of(TextBytes.firstBytes(file)).orElse(FileKind.TEXT);
        if (kind.charset != null) {
            keys.put(Key.INPUT_CHARSET, kind.charset);
        }
        if (kind.format != null && kind.format != InputOptions.Kind.DELIMITED) {
            keys.put(Key.INPUT_FORMAT, kind.format.toString());
        } else if (Texts.lower(Codec.plainName(file.fileName())).matches(".*\\.(nd)?jsonl?")) {
            keys.put(Key.INPUT_FORMAT, InputOptions.Kind.JSON.toString());
        } else if (Texts.lower(file.fileName()).matches(".*\\.xls[xm]") && kind != FileKind.TEXT) {
            keys.put(Key.INPUT_FORMAT, InputOptions.Kind.EXCEL.toString());
        }
        return keys;
    }

    /** The likeliest first. */
    public static List<Sketch> of(InputFile file, InputOptions options, FileSystems fileSystems) throws IOException {
        switch (options.kind()) {
            case DELIMITED:
                return new DelimitedSketches(file, options).all();
            case FIXED_WIDTH:
                return Collections.singletonList(new FixedWidthSketch(file, options).sketch());
            case JSON:
                return Collections.singletonList(ImmutableSketch.builder()
                        .fields(JsonLeaves.of(file, options))
                        .build());
            case EXCEL:
                return Collections.singletonList(ofSheet(file, options));
            default:
                return Collections.singletonList(ofTypedFile(file, options, fileSystems));
        }
    }

    private static Sketch ofSheet(InputFile file, InputOptions options) throws IOException {
        Optional<String> sheet = options.sheet().isPresent() ? options.sheet() : Workbook.widestOfSeveral(file);
        List<SheetRow> first = Workbook.firstRows(file, sheet, toldWhenItIsRead -> {}).stream()
                .filter(row -> row.number() > options.skipLines())
                .limit(SampleRows.MOST)
                .collect(toList());
        int width = first.stream().mapToInt(SheetRow::width).max().orElse(0);
        List<List<String>> cells = new ArrayList<>();
        for (SheetRow row : first) {
            List<String> texts = row.texts();
            texts.addAll(Collections.nCopies(width - row.width(), ""));
            cells.add(texts);
        }
        SampleRows rows = new SampleRows(cells);
        if (rows.score() < 0) {
            throw file.empty();
        }
        ImmutableSketch.Builder sketch = ImmutableSketch.builder();
        sheet.ifPresent(name -> sketch.putKeys(Key.INPUT_SHEET, name));
        if (rows.titles() > 0 && !rows.hasHeader(options)) {
            sketch.putKeys(
                    Key.INPUT_SKIP_LINES,
                    String.valueOf(first.get(rows.titles()).number() - 1));
        }
        return sketch.fields(rows.fields(options, sketch)).build();
    }

    private static Sketch ofTypedFile(InputFile file, InputOptions options, FileSystems fileSystems) {
        ImmutableSketch.Builder sketch = ImmutableSketch.builder();
        if (file.size() == 0) {
            throw file.empty();
        }
        try (BatchReader reader = Sources.formatOf(options.kind()).reader(file.location(), file.size(), fileSystems)) {
            reader.leaves().forEach((name, type) -> {
                if (type.isPresent()) {
                    sketch.addFields(
                            ImmutableSketchField.builder().name(name).type(type).build());
                } else {
                    sketch.addUnloadable(name);
                }
            });
        } catch (IOException | RuntimeException e) {
            throw WrongKind.ofBinary(file, options.kind()).orElseGet(() -> file.corrupt(e));
        }
        return sketch.build();
    }

    /** The names of the {@code C=value} folders right above a file, from the top. */
    public static List<String> folderNames(InputFile file) {
        List<String> names = new ArrayList<>();
        String[] folders = file.location().path().split("/", -1);
        for (int i = folders.length - 2; i >= 0 && folders[i].indexOf('=') > 0; i--) {
            names.add(0, Partitions.value("=" + folders[i].substring(0, folders[i].indexOf('='))));
        }
        return names;
    }

    /** The key that leaves out a malformed line, if it is a comment, a console's count or a totals row. */
    public static Optional<Map.Entry<Key, String>> keyThatLeavesOut(InputOptions options, String line, BadValue why) {
        if (why.reason().equals(DelimitedLayout.TOTALS_ROW)) {
            return Optional.of(new AbstractMap.SimpleImmutableEntry<>(Key.INPUT_TRAILER_LINES, "1"));
        }
        return isRemark(line) && !options.skips(line)
                ? Optional.of(new AbstractMap.SimpleImmutableEntry<>(
                        Key.INPUT_SKIP_PATTERN, TextAdvice.skipPattern(options, line)))
                : Optional.empty();
    }

    static boolean isRemark(String line) {
        return line.matches("(?is)(#|-- |//).*|\\s*\\(?\\d+ rows?( selected| affected| in set.*)?[.)]?\\s*");
    }
}
