package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The ways in which a sample might be delimited. */
final class DelimitedSketches {
    private static final Pattern UNUSUAL_SEPARATOR = Pattern.compile("[|~^¦§\\x01\\x1F]+|;;|::");

    private final InputFile file;
    private final InputOptions options;
    private final byte[] head;
    private final List<String> lines = new ArrayList<>();
    private final List<Integer> numbers = new ArrayList<>();
    private final List<Integer> starts = new ArrayList<>();
    private final List<String> separators = new ArrayList<>();
    private boolean ruled;

    DelimitedSketches(InputFile file, InputOptions options) {
        this.file = file;
        this.options = options;
        head = new TextBytes(file, options.charset()).head();
        options.separator().ifPresent(separators::add);
        Lines all = new Lines(head);
        for (String line = all.next(); line != null && lines.size() < SampleRows.MOST; line = all.next()) {
            Matcher stated = Dialect.SEPARATOR_LINE.matcher(line);
            if (stated.matches()) {
                separators.add(stated.group(1));
            } else if (Lines.isRule(line, String.join("", Dialect.USUAL_SEPARATORS))) {
                ruled = true;
            } else if (all.count() > options.skipLines() && !Lines.blank(line) && !options.skips(line)) {
                lines.add(line);
                numbers.add(all.count());
                starts.add(all.start());
            }
        }
    }

    List<Sketch> all() {
        List<String> candidates = separators.isEmpty() ? likelySeparators() : separators.subList(0, 1);
        String separator = Collections.max(
                candidates,
                Comparator.comparingLong(each -> rows(each, Function.identity()).score()));
        long score = rows(separator, Function.identity()).score();
        if (score < 0 && lines.isEmpty()) {
            throw file.empty();
        }
        List<Sketch> sketches = new ArrayList<>();
        if (score == 0 && separators.isEmpty() && FixedWidthSketch.aligned(lines)) {
            sketches.add(ImmutableSketch.builder()
                    .from(new FixedWidthSketch(file, options).sketch())
                    .putKeys(Key.INPUT_FORMAT, InputOptions.Kind.FIXED_WIDTH.toString())
                    .build());
        }
        String text = new String(head, UTF_8);
        boolean open = !options.escape().isPresent() && text.contains("\\");
        if (open
                && separator.equals("\t")
                && Pattern.compile("(?m)(^|\t)\\\\N(\t|$)").matcher(text).find()
                && !text.contains("\t\"")) {
            add(sketches, separator, false, true);
        }
        add(sketches, separator, true, false);
        if (open) {
            add(sketches, separator, true, true);
            add(sketches, separator, false, true);
        }
        add(sketches, separator, false, false);
        return sketches;
    }

    /** The longer first, since {@code ||} also reads as two bars. */
    private List<String> likelySeparators() {
        Stream<String> unusual = lines.stream()
                .limit(3)
                .flatMap(line -> TextAdvice.separatorsIn(line).stream())
                .filter(each -> UNUSUAL_SEPARATOR.matcher(each).matches());
        return Stream.concat(Dialect.USUAL_SEPARATORS.stream(), unusual)
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .collect(toList());
    }

    private SampleRows rows(String separator, Function<ImmutableDialect, ImmutableDialect> change) {
        return new SampleRows(IntStream.range(0, lines.size())
                .mapToObj(i -> change.apply(ImmutableDialect.copyOf(Dialect.of(options, separator, lines.get(i))))
                        .firstRecord(head, starts.get(i)))
                .collect(toList()));
    }

    private void add(List<Sketch> sketches, String separator, boolean quoted, boolean escaped) {
        SampleRows rows = rows(
                separator,
                dialect -> dialect.withQuote(quoted || options.quoteStated() ? options.quote() : Optional.empty())
                        .withEscape(escaped ? Optional.of('\\') : options.escape())
                        .withEscapesBareFields(!quoted || !escaped));
        if (rows.score() < 0) {
            return;
        }
        ImmutableSketch.Builder sketch = ImmutableSketch.builder();
        if (!quoted || escaped) {
            sketch.putKeys(Key.INPUT_QUOTE, quoted ? "\"" : "none");
        }
        if (escaped) {
            sketch.putKeys(Key.INPUT_ESCAPE, "\\");
        }
        if (!Dialect.USUAL_SEPARATORS.contains(separator) || !rows.hasHeader(options)) {
            sketch.putKeys(Key.INPUT_SEPARATOR, TextAdvice.spelt(separator));
        }
        if (ruled) {
            sketch.putKeys(Key.INPUT_TRIM, "true");
        }
        if (rows.titles() > 0 && !rows.hasHeader(options)) {
            sketch.putKeys(Key.INPUT_SKIP_LINES, String.valueOf(numbers.get(rows.titles()) - 1));
        }
        sketches.add(sketch.fields(rows.fields(options, sketch)).build());
    }
}
