package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Guesses fixed-width fields from the positions at which every line of a sample has a space. They cover each position. */
final class FixedWidthSketch {
    private static final int MOST_LINES = 1000;

    private final InputFile file;
    private final InputOptions options;
    private final List<int[]> lines = new ArrayList<>();
    private final BitSet used = new BitSet();
    private final BitSet ruled = new BitSet();

    FixedWidthSketch(InputFile file, InputOptions options) {
        this.file = file;
        this.options = options;
        byte[] head = new TextBytes(file, options.charset()).head();
        Lines all = new Lines(head);
        for (String line = all.next(); line != null && lines.size() < MOST_LINES; line = all.next()) {
            int[] letters = line.codePoints().toArray();
            int length = options.recordLength().orElse(Math.max(1, letters.length));
            if (Lines.isRule(line, " ")) {
                mark(letters, ruled);
            } else if (all.count() > options.skipLines()
                    && !Lines.blank(line)
                    && !options.skips(line)
                    && !Sketches.isRemark(line)) {
                for (int from = 0; from < letters.length; from += length) {
                    lines.add(Arrays.copyOfRange(letters, from, Math.min(letters.length, from + length)));
                }
            }
        }
        lines.forEach(line -> mark(line, used));
    }

    private static void mark(int[] line, BitSet positions) {
        IntStream.range(0, line.length).filter(at -> line[at] != ' ').forEach(positions::set);
    }

    /** Whether text without a separator is padded into columns. */
    static boolean aligned(List<String> lines) {
        BitSet used = new BitSet();
        lines.stream()
                .filter(line -> !Sketches.isRemark(line))
                .forEach(line -> mark(line.codePoints().toArray(), used));
        return lines.size() > 1
                && lines.stream().anyMatch(line -> line.trim().contains("  "))
                && used.nextClearBit(used.nextSetBit(0)) < used.length();
    }

    Sketch sketch() {
        if (lines.isEmpty()) {
            throw file.empty();
        }
        List<Integer> ends = ends();
        SampleRows rows = new SampleRows(lines.stream()
                .limit(SampleRows.MOST)
                .map(line -> cut(line, ends))
                .collect(toList()));
        List<String> names = cut(lines.get(0), ends);
        // Fields that touch may be one run of letters and digits, which no header has.
        boolean header = options.headerStated()
                ? options.header()
                : rows.titles() == 0
                        && rows.hasHeader(options)
                        && !names.contains("")
                        && names.stream().noneMatch(name -> name.matches(".*\\d{3}.*"));
        ImmutableSketch.Builder sketch =
                ImmutableSketch.builder().putKeys(Key.INPUT_WIDTH_UNIT, InputOptions.WidthUnit.CHARACTERS.toString());
        if (!header) {
            sketch.putKeys(Key.INPUT_HEADER, "false");
        }
        for (int i = 0; i < ends.size(); i++) {
            sketch.addFields(ImmutableSketchField.builder()
                    .name(Optional.of(names.get(i)).filter(unused -> header))
                    .width(ends.get(i) - (i == 0 ? 0 : ends.get(i - 1)))
                    .build());
        }
        return sketch.build();
    }

    /** A gap belongs to the field before it, unless the next one ends evenly and begins raggedly, as numbers do. */
    private List<Integer> ends() {
        BitSet runs = (BitSet) used.clone();
        runs.or(ruled);
        List<Integer> ends = new ArrayList<>();
        int gap = runs.nextClearBit(runs.nextSetBit(0));
        for (int next = runs.nextSetBit(gap); next >= 0; next = runs.nextSetBit(gap)) {
            int end = runs.nextClearBit(next);
            ends.add(filledAt(end - 1) > filledAt(next) ? gap : next);
            gap = end;
        }
        ends.add(options.recordLength()
                .orElse(lines.stream().mapToInt(line -> line.length).reduce(gap, Math::max)));
        return ends;
    }

    private long filledAt(int position) {
        return lines.stream()
                .filter(line -> position < line.length && line[position] != ' ')
                .count();
    }

    private static List<String> cut(int[] line, List<Integer> ends) {
        List<String> fields = new ArrayList<>();
        int from = 0;
        for (int end : ends) {
            int to = Math.min(end, line.length);
            fields.add(new String(line, from, to - from).trim());
            from = to;
        }
        return fields;
    }
}
