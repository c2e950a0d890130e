package io.taruca.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import javax.annotation.Nullable;

/** Finds the separator and the header in the head of a delimited file, beneath any title. */
final class HeaderSearch {
    static final int MAX_TITLE_LINES = 100;

    private final InputFile file;
    private final TableDefinition table;
    private final byte[] head;
    private final Log log;
    private List<Character> separators;

    HeaderSearch(InputFile file, TableDefinition table, byte[] head, Log log) {
        this.file = file;
        this.table = table;
        this.head = head;

        this.log = log;
        this.separators =
                table.input().separator().map(Collections::singletonList).orElse(Dialect.USUAL_SEPARATORS);
    }

    /** One way to read one line as the header. */
    private final class Candidate {
        final Dialect dialect;
        final List<String> names;
        final ColumnMatch match;
        final int line;

        Candidate(Dialect dialect, Lines at) {
            this.dialect = dialect;
            this.names = dialect.firstRecord(head, at.start());
            this.match = new ColumnMatch(table, names);
            this.line = at.count();
        }

        boolean beats(@Nullable Candidate other) {
            return other == null
                    || match.matched() > other.match.matched()
                    || (line == other.line
                            && match.matched() == other.match.matched()
                            && names.size() > other.names.size());
        }
    }

    DelimitedLayout layout() {
        Lines lines = new Lines(head);
        List<String> above = new ArrayList<>();
        Candidate best = null;
        for (String line = lines.next(); line != null && above.size() < MAX_TITLE_LINES; line = lines.next()) {
            if (lines.count() <= table.input().skipLines()
                    || isBare(line)
                    || table.input().skips(line)
                    || takesSeparatorFrom(line)) {
                continue;
            }
            if (!table.input().header()) {
                return headerless(line, lines);
            }
            for (char separator : separators) {
                if (best != null && best.match.complete() && best.names.size() > 1 && line.indexOf(separator) < 0) {
                    continue;
                }
                Candidate candidate =
                        new Candidate(new Dialect(separator, table.input().quote(), line), lines);
                best = candidate.beats(best) ? candidate : best;
            }
            if (best != null && best.match.complete()) {
                break;
            }
            above.add(line);
        }
        if (best == null) {
            throw file.error(
                    ErrorCode.INPUT_NO_ROWS, "has no rows.", "Have it sent again, or leave it out of the input.");
        }
        if (best.names.size() > RecordScanner.MOST_FIELDS) {
            throw file.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    best.line,
                    "the header has over " + Texts.count(RecordScanner.MOST_FIELDS, "field") + ".",
                    "Check the line ends.");
        }
        best.match.check(file, "line " + best.line + ": the header", log);
        int linesBeforeData =
                best.line + best.names.stream().mapToInt(Lines::breaksIn).sum();
        linesBeforeData +=
                Lines.isRule(new Lines(head).skipTo(linesBeforeData + 1L), best.dialect.separator.get()) ? 1 : 0;
        DelimitedLayout layout = layout(best.dialect, best.names, best.match.positions(), linesBeforeData);
        checkTitles(above, best, layout);
        return layout;
    }

    private boolean isBare(String line) {
        return line.chars().allMatch(letter -> letter <= ' ' || letter == '"' || separators.contains((char) letter));
    }

    private boolean takesSeparatorFrom(String line) {
        Matcher stated = Dialect.SEPARATOR_LINE.matcher(line);
        if (stated.matches() && !table.input().separator().isPresent()) {
            separators = Collections.singletonList(stated.group(1).charAt(0));
        }
        return stated.matches();
    }

    /** A line that fills every field, or that would be a valid row, is no title, and skipping it would lose it. */
    private void checkTitles(List<String> above, Candidate header, DelimitedLayout layout) {
        long width = filled(header.names);
        RowLikeness likeness = new RowLikeness(table);
        for (String line : above) {
            List<String> fields = header.dialect.firstRecord(line);
            boolean label = !fields.isEmpty() && fields.get(0).trim().endsWith(":");
            if ((width != 2 && filled(fields) == width)
                    || (!label
                            && layout.fieldsOf(line)
                                    .filter(likeness::looksLikeARow)
                                    .isPresent())) {
                throw file.error(
                        ErrorCode.ROW_NOT_DATA,
                        header.line,
                        "the header comes after " + Texts.value(line) + ", which looks like a row.",
                        "Move the header to the top, or set " + Key.INPUT_SKIP_PATTERN
                                + " to find that line if it is no row.");
            }
        }
        if (!above.isEmpty()) {
            log.info(file.name() + ": skipped " + Texts.count(above.size(), "line") + " above the header, from "
                    + Texts.value(above.get(0)));
        }
    }

    static long filled(List<String> fields) {
        return fields.stream().filter(field -> !Lines.blank(field)).count();
    }

    private DelimitedLayout headerless(String line, Lines at) {
        List<String> names = table.columns().stream()
                .filter(Column::inFile)
                .map(Column::source)
                .collect(toList());
        List<Dialect> fitting = new ArrayList<>();
        Dialect widest = null;
        int mostFields = -1;
        for (char separator : separators) {
            Dialect dialect = new Dialect(separator, table.input().quote(), line);
            List<String> fields = dialect.firstRecord(head, at.start());
            if (fields.size() == names.size() || DelimitedLayout.hasTrailingSeparator(fields, names.size())) {
                fitting.add(dialect);
            }
            if (fields.size() > mostFields) {
                widest = dialect;
                mostFields = fields.size();
            }
        }
        if (fitting.size() > 1 && names.size() > 1) {
            throw file.error(
                    ErrorCode.VALUE_AMBIGUOUS,
                    at.count(),
                    "more than one separator gives " + names.size() + " fields.",
                    "Set " + Key.INPUT_SEPARATOR + ".");
        }
        int[] next = {0};
        int[] positions = table.columns().stream()
                .mapToInt(column -> column.inFile() ? next[0]++ : -1)
                .toArray();
        return layout(fitting.isEmpty() ? requireNonNull(widest) : fitting.get(0), names, positions, at.count() - 1);
    }

    private DelimitedLayout layout(Dialect dialect, List<String> names, int[] positions, int linesBeforeData) {
        Lines lines = new Lines(head);
        String line = lines.skipTo(linesBeforeData + 1L);
        while (line != null && (Lines.blank(line) || table.input().skips(line))) {
            line = lines.next();
        }
        List<String> firstRow = line == null || lines.count() <= linesBeforeData
                ? Collections.emptyList()
                : dialect.firstRecord(head, lines.start());
        return new DelimitedLayout(table, dialect, names, positions, linesBeforeData, firstRow);
    }
}
