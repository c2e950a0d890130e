package io.taruca.read;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import javax.annotation.Nullable;

/** Finds the separator and the header in the head of a delimited file, beneath any title. */
final class HeaderSearch {
    static final int MAX_TITLE_LINES = 100;
    private static final int FEW_LINES = 10;

    private final InputFile file;
    private final TableDefinition table;
    private final InputOptions options;
    private final byte[] head;
    private final Log log;
    private final List<String> above = new ArrayList<>();
    private List<String> separators;

    HeaderSearch(InputFile file, TableDefinition table, byte[] head, Log log) {
        this.file = file;
        this.table = table;
        this.options = table.input();
        this.head = head;
        this.log = log;
        this.separators = options.separator().map(Collections::singletonList).orElse(Dialect.USUAL_SEPARATORS);
    }

    /** One way to read one line as the header. */
    private final class Candidate {
        final Dialect dialect;
        final String text;
        final List<String> names;
        final ColumnMatch match;
        final int line;

        Candidate(String separator, String text, int line, int start) {
            this.dialect = Dialect.of(options, separator, text);
            this.text = text;
            this.names = dialect.firstRecord(head, start);
            this.match = new ColumnMatch(table, options.fields().isEmpty() ? names : options.fields());
            this.line = line;
        }

        boolean isHeader() {
            return options.fields().isEmpty()
                    ? match.enoughFor(file)
                    : StatedFields.fit(names, options.fields().size())
                            && filled(names) * 2 >= options.fields().size();
        }

        boolean beats(@Nullable Candidate other) {
            if (other == null || isHeader() != other.isHeader()) {
                return other == null || isHeader();
            }
            return match.matched() > other.match.matched()
                    || (line == other.line
                            && match.matched() == other.match.matched()
                            && names.size() > other.names.size());
        }
    }

    DelimitedLayout layout() {
        Lines lines = new Lines(head);
        String first = nextLine(lines, false);
        if (!options.header()) {
            return layout(new StatedFields(file, table, head)
                    .header(separators, Optional.ofNullable(first).orElseThrow(file::noRows), lines));
        }
        Candidate best = search(false);
        if (best == null || !best.isHeader()) {
            // The pattern that leaves out a header's repeats finds the header too.
            Candidate skipped = options.skipPattern().isPresent() ? search(true) : null;
            best = skipped != null && skipped.isHeader() ? skipped : best;
        }
        if (best == null) {
            throw file.noRows();
        }
        check(best);
        int headerLines = best.dialect.linesOfRecord(head, Lines.offsetAfter(head, best.line - 1));
        int linesBeforeData = best.line + headerLines - 1;
        String next = new Lines(head).skipTo(linesBeforeData + 1L);
        boolean ruled = Lines.isRule(next, best.dialect.separator());
        DelimitedLayout layout = layout(ImmutableHeader.builder()
                .dialect(best.dialect)
                .line(best.text)
                .names(best.names)
                .match(best.match)
                .lines(headerLines)
                .linesBeforeData(linesBeforeData + (ruled ? 1 : 0))
                .rule(ruled ? String.join(best.dialect.separator(), best.dialect.firstRecord(next)) : "")
                .build());
        checkTitles(best, layout);
        if (!options.fields().isEmpty()) {
            checkIsNoRow(best, layout);
        }
        return layout;
    }

    /** The next line that may be a title, the header or a row. */
    private @Nullable String nextLine(Lines lines, boolean evenIfSkipped) {
        String line = lines.next();
        while (line != null
                && (lines.count() <= options.skipLines()
                        || isBare(line)
                        || (!evenIfSkipped && options.skips(line))
                        || takesSeparatorFrom(line))) {
            line = lines.next();
        }
        return line;
    }

    private @Nullable Candidate search(boolean evenIfSkipped) {
        above.clear();
        Lines lines = new Lines(head);
        Candidate best = null;
        for (String line = nextLine(lines, evenIfSkipped);
                line != null && above.size() < MAX_TITLE_LINES;
                line = nextLine(lines, evenIfSkipped)) {
            for (String separator : separators) {
                if (best == null || !best.isHeader() || best.names.size() == 1 || line.contains(separator)) {
                    Candidate candidate = new Candidate(separator, line, lines.count(), lines.start());
                    best = candidate.beats(best) ? candidate : best;
                }
            }
            if (best != null && best.isHeader()) {
                break;
            }
            if (!options.skips(line)) {
                above.add(line);
            }
        }
        return best;
    }

    private void check(Candidate best) {
        if (best.names.size() > RecordScanner.MOST_FIELDS) {
            throw file.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    best.line,
                    "the header has over " + Texts.count(RecordScanner.MOST_FIELDS, "field") + ".",
                    "Check the line ends.");
        }
        if (!best.isHeader() && options.kind() != InputOptions.Kind.EXCEL) {
            refuseOtherSeparator();
        }
        if (options.fields().isEmpty()) {
            best.match.check(file, "line " + best.line + ": the header", log);
            if (best.match.matched() == 0) {
                throw file.error(
                        ErrorCode.HEADER_MISSING_COLUMN,
                        best.line,
                        "the header names none of the columns.",
                        "Check that it is the right file, or set " + Advice.setting(Key.INPUT_HEADER, false)
                                + " if it has no header.");
            }
        } else if (best.isHeader()) {
            best.match.check(file, "as " + Key.INPUT_FIELDS + " lists it", log);
        } else {
            throw file.error(
                    ErrorCode.ROW_FIELD_COUNT,
                    best.line,
                    "the header has " + Texts.count(best.names.size(), "field") + ", but " + Key.INPUT_FIELDS
                            + " lists " + options.fields().size() + ".",
                    "List every field there, with - for each one to skip.");
        }
    }

    private void refuseOtherSeparator() {
        Lines lines = new Lines(head);
        for (String line = nextLine(lines, false);
                line != null && lines.count() <= options.skipLines() + FEW_LINES;
                line = nextLine(lines, false)) {
            for (String separator : TextAdvice.separatorsIn(line)) {
                Candidate other = new Candidate(separator, line, lines.count(), lines.start());
                if (other.isHeader() && other.match.matched() > 1 && !separators.contains(separator)) {
                    throw file.error(
                            ErrorCode.HEADER_MISSING_COLUMN,
                            other.line,
                            "the header's names are separated by " + Texts.quote(separator) + ".",
                            "Set " + TextAdvice.separator(separator) + ".");
                }
            }
        }
    }

    /** Stated fields are not compared with the header, so only its looks tell that the file has one. */
    private void checkIsNoRow(Candidate header, DelimitedLayout layout) {
        RowLikeness likeness = new RowLikeness(table);
        boolean vouchedFor = options.headerStated() || new ColumnMatch(table, header.names).matched() > 0;
        String[] fields = layout.select(header.names);
        if (likeness.fits(fields) && (!vouchedFor || likeness.hasTypedValue(fields))) {
            throw file.error(
                    ErrorCode.ROW_NOT_DATA,
                    header.line,
                    Texts.value(header.text) + " would be left out as the header, but looks like a row.",
                    "Set " + Advice.setting(Key.INPUT_HEADER, false) + " if the file has no header"
                            + (likeness.hasTypedValue(fields)
                                    ? "."
                                    : ", or " + Advice.setting(Key.INPUT_HEADER, true) + " if that line is one."));
        }
    }

    private boolean isBare(String line) {
        String blanks = "\"" + String.join("", separators);
        return line.chars().allMatch(letter -> letter <= ' ' || blanks.indexOf(letter) >= 0);
    }

    private boolean takesSeparatorFrom(String line) {
        Matcher stated = Dialect.SEPARATOR_LINE.matcher(line);
        if (stated.matches() && !options.separator().isPresent()) {
            separators = Collections.singletonList(stated.group(1));
        }
        return stated.matches();
    }

    /** A line that fills every field, or that would be a valid row, is no title, and skipping it would lose it. */
    private void checkTitles(Candidate header, DelimitedLayout layout) {
        long width = filled(header.names);
        RowLikeness likeness = new RowLikeness(table);
        for (String line : above) {
            List<String> fields = header.dialect.firstRecord(line);
            boolean label = !fields.isEmpty() && fields.get(0).trim().endsWith(":");
            if (!Lines.isRule(line, header.dialect.separator())
                    && ((width != 2 && filled(fields) == width)
                            || (!label
                                    && layout.fieldsOf(line)
                                            .filter(likeness::looksLikeARow)
                                            .isPresent()))) {
                throw file.error(
                        ErrorCode.ROW_NOT_DATA,
                        header.line,
                        "the header comes after " + Texts.value(line) + ", which looks like a row.",
                        "Move the header to the top, or set " + TextAdvice.skipping(options, line)
                                + " if that line is no row.");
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

    private DelimitedLayout layout(Header found) {
        Lines lines = new Lines(head);
        String line = lines.skipTo(found.linesBeforeData() + 1L);
        while (line != null && (Lines.blank(line) || options.skips(line))) {
            line = lines.next();
        }
        int data = line == null || lines.count() <= found.linesBeforeData() ? head.length : lines.start();
        Dialect dialect =
                withReachOfEscapes(found.dialect(), data, found.names().size());
        return new DelimitedLayout(
                file, table, ImmutableHeader.copyOf(found).withDialect(dialect), dialect.firstRecord(head, data));
    }

    /** Escapes count outside quotes too if more rows then have the right fields. Where none tells, a stated quote says that they do not. */
    private Dialect withReachOfEscapes(Dialect everywhere, int dataOffset, int width) {
        if (!everywhere.escape().isPresent() || everywhere.dump()) {
            return everywhere;
        }
        Dialect inQuotes = ImmutableDialect.copyOf(everywhere).withEscapesBareFields(false);
        long gain =
                everywhere.recordsOfWidth(head, dataOffset, width) - inQuotes.recordsOfWidth(head, dataOffset, width);
        return gain > 0 || (gain == 0 && !options.quoteStated()) ? everywhere : inQuotes;
    }
}
