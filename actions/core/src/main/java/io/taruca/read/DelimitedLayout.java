package io.taruca.read;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Delimited records, each held to the header and the first row. */
final class DelimitedLayout implements TextLayout {
    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand |sub)?total(s|es| general)?:?\\s*");

    private final InputFile file;
    private final TableDefinition table;
    private final Dialect dialect;
    private final int[] positions;
    private final int linesBeforeData;
    private final List<String> names;
    private final int fieldCount;
    private final int headerLines;
    private final RowLikeness likeness;

    DelimitedLayout(
            InputFile file,
            TableDefinition table,
            Dialect dialect,
            List<String> header,
            int[] positions,
            int linesBeforeData,
            List<String> firstRow) {
        this.file = file;
        this.table = table;
        this.dialect = dialect;
        this.positions = positions;
        this.linesBeforeData = linesBeforeData;
        this.headerLines = table.input().header() ? 1 + breaksIn(header) : 0;
        this.likeness = new RowLikeness(table);
        int named = header.size();
        while (named > 0 && Lines.blank(header.get(named - 1))) {
            named--;
        }
        this.names = header.subList(0, named);
        // Were a spare separator allowed on just any row, one inside a value could shift the fields after it.
        this.fieldCount =
                firstRow.size() == named || hasTrailingSeparator(firstRow, named) ? firstRow.size() : header.size();
    }

    static boolean hasTrailingSeparator(List<String> fields, int named) {
        return fields.size() > named && Dialect.blank(fields.subList(named, fields.size()));
    }

    @Override
    public int linesBeforeData() {
        return linesBeforeData;
    }

    @Override
    public int headerLines() {
        return headerLines;
    }

    @Override
    public Optional<String[]> fieldsOf(String line) throws IOException {
        List<String> fields = dialect.firstRecord(line.toCharArray(), 0);
        boolean record =
                (fields.size() == names.size() || hasTrailingSeparator(fields, names.size())) && !isHeader(fields);
        return record ? Optional.of(select(fields, new String[positions.length])) : Optional.empty();
    }

    @Override
    public Optional<Character> separator() {
        return Optional.of(dialect.separator);
    }

    @Override
    public Optional<Character> quote() {
        return dialect.quote;
    }

    @Override
    public boolean padded() {
        return dialect.padded;
    }

    @Override
    public void read(CharBuffer text, TextChunker.Piece piece, Source.Records records) throws IOException {
        List<String> fields = new ArrayList<>(fieldCount);
        String[] values = new String[positions.length];
        long totalsLine = piece.last && !table.input().trailerLines().isPresent() ? lastLine(text, piece) : -1;
        Lines raw = table.input().skipPattern().isPresent() ? new Lines(text.toString()) : null;
        long line = piece.firstLine;
        try (CsvParser parser = dialect.parser(text.array(), 0, text.limit())) {
            while (Dialect.next(parser, fields)) {
                int breaks = piece.quotedBreaks ? breaksIn(fields) : 0;
                if (Dialect.blank(fields)) {
                    records.leftOut(1L + breaks);
                } else if (raw != null && table.input().skips(raw.skipTo(line - piece.firstLine + 1)) && breaks == 0) {
                    records.leftOut(1);
                } else {
                    BadValue why = line == totalsLine && isTotals(fields) ? totalsRow() : check(fields);
                    if (why == null && breaks > 0 && !table.input().quoteStated() && swallowsRows(fields)) {
                        why = swallowedRows(breaks);
                    }
                    if (why == null) {
                        records.record(select(fields, values), line);
                    } else {
                        records.malformed(line, String.join(String.valueOf(dialect.separator), fields), why);
                    }
                }
                line += 1 + breaks;
            }
        } catch (JsonProcessingException e) {
            String problem = e.getOriginalMessage().contains("Missing closing quote")
                    ? "a quote is opened and never closed."
                    : "text follows a closing quote, so a quote is unclosed or not doubled.";
            throw file.error(
                    ErrorCode.ROW_MALFORMED,
                    line,
                    problem,
                    "Correct the file, or set " + Key.INPUT_QUOTE + " = none if its quotes are ordinary text.");
        }
    }

    private static long lastLine(CharBuffer text, TextChunker.Piece piece) {
        int end = text.limit();
        while (end > 0 && !Character.isLetterOrDigit(text.get(end - 1))) {
            end--;
        }
        return piece.firstLine + Lines.breaksIn(text.subSequence(0, end));
    }

    private static int breaksIn(List<String> fields) {
        int breaks = 0;
        for (String field : fields) {
            breaks += field.indexOf('\n') < 0 && field.indexOf('\r') < 0 ? 0 : Lines.breaksIn(field);
        }
        return breaks;
    }

    private String[] select(List<String> fields, String[] values) {
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] >= 0) {
                values[i] = fields.get(positions[i]);
            }
        }
        return values;
    }

    private @Nullable BadValue check(List<String> fields) {
        int named = names.size();
        if (fields.size() != fieldCount || (fieldCount > named && !hasTrailingSeparator(fields, named))) {
            int expected = fields.size() == fieldCount ? named : fieldCount;
            return new BadValue(
                    ErrorCode.ROW_FIELD_COUNT,
                    "has " + (fields.size() > Dialect.MOST_FIELDS ? "over " : "")
                            + Texts.count(Math.min(fields.size(), Dialect.MOST_FIELDS), "field") + " where " + expected
                            + " are expected",
                    "Correct the file: quote a value that holds the separator. If it is a footer, set "
                            + Key.INPUT_TRAILER_LINES + ".");
        }
        if (!isHeader(fields)) {
            return null;
        }
        return new BadValue(
                ErrorCode.ROW_NOT_DATA,
                "is a header",
                "Remove it, or pass files that were joined one by one. Check " + Key.INPUT_HEADER + ".");
    }

    private boolean isHeader(List<String> fields) {
        for (int i = 0; i < names.size(); i++) {
            if (!isName(fields.get(i), names.get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a record of several lines would be rows if its quotes were ordinary text: its first and last lines, or one between. */
    private boolean swallowsRows(List<String> fields) {
        List<String> line = new ArrayList<>();
        Boolean firstIsARow = null;
        for (String field : fields) {
            if (Lines.breaksIn(field) == 0) {
                line.add(field);
                continue;
            }
            // The added break makes a last line of what follows the field's own last one.
            Lines parts = new Lines(field + "\r\n");
            for (String part = parts.next(); part != null; part = parts.next()) {
                if (parts.count() > 1) {
                    if (firstIsARow == null) {
                        firstIsARow = isRow(line);
                    } else if (isRow(line)) {
                        return true;
                    }
                    line.clear();
                }
                Collections.addAll(line, cells(part));
            }
        }
        return Boolean.TRUE.equals(firstIsARow) && isRow(line);
    }

    /** A comma with a space after it belongs to a sentence, unless the header has such spaces too. */
    private String[] cells(String text) {
        boolean sentence =
                !dialect.padded && ",;".indexOf(dialect.separator) >= 0 && text.contains(dialect.separator + " ");
        return sentence || text.isEmpty()
                ? new String[] {text}
                : StringUtils.splitPreserveAllTokens(text, String.valueOf(dialect.separator), fieldCount + 1);
    }

    private boolean isRow(List<String> line) {
        return fieldCount > 1
                && line.size() == fieldCount
                && !Dialect.blank(line)
                && likeness.fits(select(line, new String[positions.length]));
    }

    private BadValue swallowedRows(int breaks) {
        return new BadValue(
                ErrorCode.ROW_MALFORMED,
                "has a quote that joins " + (breaks + 1) + " lines which look like rows",
                "Set " + Key.INPUT_QUOTE + " = none if the file's quotes are ordinary text, or " + Key.INPUT_QUOTE
                        + " = " + dialect.quote.orElse('"') + " if those lines are one value.");
    }

    /** The lengths are compared first, since this runs on every row. */
    private static boolean isName(String field, String name) {
        int slack = field.length() - name.length();
        return (slack == 0 && field.equalsIgnoreCase(name))
                || (slack == 1 && field.charAt(0) == '\uFEFF' && field.endsWith(name));
    }

    /** "Total" first, and nothing else but numbers. */
    private boolean isTotals(List<String> fields) {
        int first = 0;
        while (Lines.blank(fields.get(first))) {
            first++;
        }
        String label = fields.get(first).trim();
        if (label.isEmpty()
                || "tTgGsS".indexOf(label.charAt(0)) < 0
                || !TOTAL.matcher(label).matches()) {
            return false;
        }
        return fields.subList(first + 1, fields.size()).stream().allMatch(field -> field.matches("[-+\\d.,\\s]*"));
    }

    private static BadValue totalsRow() {
        return new BadValue(
                ErrorCode.ROW_NOT_DATA,
                "looks like a totals row",
                "Set " + Key.INPUT_TRAILER_LINES
                        + " = 1 to leave out the last line, or 0 if it is a row like any other.");
    }
}
