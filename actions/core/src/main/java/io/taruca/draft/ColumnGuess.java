package io.taruca.draft;

import static java.util.stream.Collectors.toList;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.definition.ImmutableColumn;
import io.taruca.definition.InputOptions;
import io.taruca.parse.BadValue;
import io.taruca.parse.CellKind;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawValues;
import io.taruca.parse.ValueParser;
import io.taruca.read.Sketch;
import io.taruca.read.Sketches;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The narrowest type that one field's values have left standing. Each is tried with the parser that a load will use. */
final class ColumnGuess {
    private static final int MOST_DAYS = 50_000;

    /** In a string column, the others may be values. */
    private static final List<String> NULLS_OF_STRINGS = Arrays.asList("\\N", "NULL");

    final String name;
    final Sketch.SketchField field;

    private final List<Candidate> candidates;
    private final Column like;
    private final Set<String> days = new HashSet<>();
    private final Set<String> markers = new TreeSet<>();
    private final Set<String> errorCells = new TreeSet<>();
    private final Row row = new Row(1);
    private Conventions conventions = Conventions.standard();
    private int place;
    private ValueParser ofTexts;
    private ValueParser ofExactValues;
    private Matcher admitted;
    private boolean nulls;
    private boolean values;
    private boolean changed;

    /** {@code like} has the stated keys on spelling. */
    ColumnGuess(String name, Sketch.SketchField field, Column like) {
        this.name = name;
        this.field = field;
        this.like = like;
        candidates = Candidate.of(field, !like.locale().isPresent());
        tryCandidate(0);
    }

    private void tryCandidate(int next) {
        place = next;
        Candidate candidate = candidates.get(place);
        Column column = ImmutableColumn.copyOf(like)
                .withField(Field.of(name, candidate.tried))
                .withLocale(
                        candidate.language == null
                                ? like.locale()
                                : Optional.of(Locale.forLanguageTag(candidate.language)));
        ofTexts = ValueParser.of(column, ZoneOffset.UTC, conventions);
        ofExactValues = ValueParser.of(column, ZoneOffset.UTC, Conventions.standard());
        admitted = candidate.admitted.matcher("");
    }

    void beginFile(Conventions ofFile) {
        conventions = ofFile;
        tryCandidate(place);
    }

    void add(RawValues raw, int size, InputOptions options) {
        if (field.type().isPresent() && !isDate()) {
            return;
        }
        List<String> nullTexts = options.nullTexts();
        boolean sheet = options.kind() == InputOptions.Kind.EXCEL && raw.cellKinds().length >= size;
        for (int i = 0; i < size; i++) {
            String text = StringUtils.trimToEmpty(raw.text(i));
            CellKind kind = sheet ? raw.cellKinds()[i] : CellKind.TEXT;
            if (text.isEmpty() || nullTexts.contains(text)) {
                nulls = true;
            } else if (kind == CellKind.ERROR || Sketches.USUAL_NULLS.contains(text)) {
                (kind == CellKind.ERROR ? errorCells : markers).add(text);
                nulls = true;
            } else {
                add(text, kind);
            }
        }
    }

    private void add(String text, CellKind kind) {
        values = true;
        while (!isString() && !fits(text, kind)) {
            tryCandidate(place + 1);
            changed = true;
        }
        if (isDate() && days.size() <= MOST_DAYS) {
            days.add(text);
        }
    }

    private boolean fits(String text, CellKind kind) {
        boolean numberAsTime = kind == CellKind.NUMBER && type().temporal();
        if (numberAsTime
                || (kind == CellKind.ROUNDED && !type().floating())
                || !admitted.reset(text).lookingAt()) {
            return false;
        }
        try {
            (kind == CellKind.TEXT ? ofTexts : ofExactValues).parse(text, row, 0);
            return true;
        } catch (BadValue e) {
            return false;
        }
    }

    private boolean isString() {
        return candidates.get(place).declared.equals(ColumnType.STRING);
    }

    private boolean isDate() {
        return candidates.get(place).declared.kind() == ColumnType.Kind.DATE;
    }

    /** Whether the type has changed since the last call, so that the values before that have not been tried with it. */
    boolean needsAnotherPass() {
        boolean needed = changed && !isString();
        changed = false;
        return needed;
    }

    /** Makes it a string, as the load would refuse one of its values. Returns whether it was none. */
    boolean giveUp() {
        boolean typed = !type().equals(ColumnType.STRING);
        tryCandidate(candidates.size() - 1);
        return typed;
    }

    ColumnType type() {
        return values || field.type().isPresent() ? candidates.get(place).declared : ColumnType.STRING;
    }

    Optional<String> language() {
        return Optional.ofNullable(candidates.get(place).language);
    }

    List<String> nullValues() {
        boolean string = type().equals(ColumnType.STRING);
        return Stream.concat(
                        markers.stream().filter(marker -> !string || NULLS_OF_STRINGS.contains(marker)),
                        errorCells.stream())
                .collect(toList());
    }

    /** Whether the input is partitioned by it, and a table can be. */
    boolean namesFolders() {
        return field.folder() && !nulls && !type().floating() && !type().equals(ColumnType.TIMESTAMP);
    }

    /** How many days it has, if it is a date that every row has. */
    Optional<Integer> days() {
        return Optional.of(days.size())
                .filter(count -> isDate() && values && !nulls && !field.optional() && count <= MOST_DAYS);
    }
}
