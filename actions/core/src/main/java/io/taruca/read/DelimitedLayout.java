package io.taruca.read;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.data.Vector;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;

/** Delimited records, each held to the header and the first row. */
final class DelimitedLayout implements TextLayout {
    static final String TOTALS_ROW = "looks like a totals row";

    private static final Pattern TOTAL = Pattern.compile("(?i)\\s*(grand |sub)?total(s|es| general)?:?\\s*");

    private final TableDefinition table;
    private final Dialect dialect;
    private final int[] positions;
    private final Header header;
    private final LackedColumns lacked;
    private final List<String> names;
    /** Each name's first byte in lower case. */
    private final int[] initials;

    private final String separator;
    private final int fieldCount;
    private final boolean ruled;
    private final RowLikeness likeness;

    DelimitedLayout(InputFile file, TableDefinition table, Header header, List<String> firstRow) {
        this.table = table;
        this.header = header;
        this.ruled = !header.rule().isEmpty();
        this.dialect = header.dialect();
        this.positions = header.match().positions();
        this.lacked = header.match().lacked(file);
        this.likeness = new RowLikeness(table);
        int named = header.names().size();
        while (named
                        > Math.max(
                                Arrays.stream(positions).max().orElse(-1) + 1,
                                table.input().fields().size())
                && Lines.blank(header.names().get(named - 1))) {
            named--;
        }
        this.names = header.names().subList(0, named);
        this.initials = names.stream()
                .mapToInt(name -> name.isEmpty() ? 0 : name.charAt(0) | ' ')
                .toArray();
        this.separator = dialect.separator();
        // Were a spare separator allowed on just any row, one inside a value could shift the fields after it.
        this.fieldCount = firstRow.size() == named || hasTrailingSeparator(firstRow, named)
                ? firstRow.size()
                : header.names().size();
    }

    static boolean hasTrailingSeparator(List<String> fields, int named) {
        return fields.size() > named && Dialect.blank(fields.subList(named, fields.size()));
    }

    Header header() {
        return header;
    }

    @Override
    public int linesBeforeData() {
        return header.linesBeforeData();
    }

    @Override
    public int headerLines() {
        return header.lines();
    }

    @Override
    public Optional<String[]> fieldsOf(String line) {
        List<String> fields = dialect.firstRecord(line);
        boolean record =
                (fields.size() == names.size() || hasTrailingSeparator(fields, names.size())) && !isHeader(fields);
        return record ? Optional.of(select(fields)) : Optional.empty();
    }

    @Override
    public Dialect dialect() {
        return dialect;
    }

    @Override
    public void read(RecordScanner scan, long firstLine, boolean endsFile, TextBatches out) throws IOException {
        byte[] values = scan.values();
        int mayBeTotals =
                endsFile && !table.input().trailerLines().isPresent() ? lastWithLetterOrDigit(scan, values) : -1;

        int[] rows = new int[Math.min(out.capacity(), scan.records())];
        int count = 0;
        for (int record = 0; record < scan.records(); record++) {
            int lines = scan.line(record + 1) - scan.line(record);
            if (lines == 1 && out.skips(scan.text(), scan.start(record), scan.start(record + 1))) {
                out.leftOut(1);
                continue;
            }
            if (record == mayBeTotals || !isPlainRow(scan, values, record)) {
                List<String> fields = scan.strings(record, values);
                if (isEmptyRow(scan, record, fields) || (ruled && isPageHeading(fields))) {
                    out.leftOut(lines);
                    continue;
                }
                BadValue why = record == mayBeTotals && isTotals(fields) ? totalsRow() : check(fields, scan, record);
                if (why != null) {
                    hand(scan, values, rows, count, firstLine, out);
                    count = 0;
                    out.malformed(firstLine + scan.line(record), String.join(separator, fields), why);
                    continue;
                }
            }
            rows[count++] = record;
            if (count == rows.length) {
                hand(scan, values, rows, count, firstLine, out);
                count = 0;
            }
        }
        hand(scan, values, rows, count, firstLine, out);
    }

    /** Whether its bytes alone show that a record is one line with the right fields, and neither blank nor a header. */
    private boolean isPlainRow(RecordScanner scan, byte[] values, int record) {
        if (scan.fieldCount(record) != fieldCount || scan.line(record + 1) - scan.line(record) != 1) {
            return false;
        }
        long[] slices = scan.slices();
        int first = scan.firstField(record);
        for (int spare = initials.length; spare < fieldCount; spare++) {
            if (Vector.length(slices[first + spare]) > 0) {
                return false;
            }
        }
        for (int i = 0; i < initials.length; i++) {
            int initial = Vector.length(slices[first + i]) == 0 ? 0 : values[Vector.start(slices[first + i])];
            if (initial > ' ' && (initial | ' ') != initials[i] && !(ruled && Lines.drawsRules(initial))) {
                return true;
            }
        }
        return false;
    }

    /** Makes a batch of the first {@code count} of {@code rows}, whose values stay where they are. */
    private void hand(RecordScanner scan, byte[] values, int[] rows, int count, long firstLine, TextBatches out)
            throws IOException {
        int[] firstFields = new int[count];
        Arrays.setAll(firstFields, i -> scan.firstField(rows[i]));
        for (int column = 0; column < positions.length; column++) {
            if (positions[column] >= 0) {
                gather(scan.slices(), firstFields, positions[column], out.column(column));
                out.column(column).borrow(values);
                if (!scan.literal().isEmpty()) {
                    markLiterals(scan.literal(), firstFields, column, out);
                }
            }
        }
        lacked.fill(out::column, count);
        for (int i = 0; i < count; i++) {
            out.add(firstLine + scan.line(rows[i]));
        }
        out.flush();
    }

    private void markLiterals(BitSet literal, int[] firstFields, int column, TextBatches out) {
        for (int i = 0; i < firstFields.length; i++) {
            if (literal.get(firstFields[i] + positions[column])) {
                out.markLiteral(column, i);
            }
        }
    }

    private static boolean isEmptyRow(RecordScanner scan, int record, List<String> fields) {
        return Dialect.blank(fields)
                && scan.literal()
                        .get(scan.firstField(record), scan.firstField(record + 1))
                        .isEmpty();
    }

    /** A console repeats its header and rule on each page, and may end with the rule. */
    private boolean isPageHeading(List<String> fields) {
        return String.join(separator, fields).equals(header.rule())
                || (fields.size() >= names.size() && isHeader(fields));
    }

    private static void gather(long[] slices, int[] firstFields, int position, Vector to) {
        long[] gathered = to.numbers();
        for (int i = 0; i < firstFields.length; i++) {
            gathered[i] = slices[firstFields[i] + position];
        }
        Arrays.fill(to.nulls(), 0, firstFields.length, false);
    }

    private static int lastWithLetterOrDigit(RecordScanner scan, byte[] values) {
        int record = scan.records() - 1;
        while (record >= 0
                && String.join("", scan.strings(record, values)).chars().noneMatch(Character::isLetterOrDigit)) {
            record--;
        }
        return record;
    }

    /** The fields of the table's columns. */
    String[] select(List<String> fields) {
        String[] values = new String[positions.length];
        for (int i = 0; i < positions.length; i++) {
            if (positions[i] >= 0) {
                values[i] = fields.get(positions[i]);
            }
        }
        return values;
    }

    private @Nullable BadValue check(List<String> fields, RecordScanner scan, int record) {
        int named = names.size();
        if (fields.size() != fieldCount || (fieldCount > named && !hasTrailingSeparator(fields, named))) {
            int expected = fields.size() == fieldCount ? named : fieldCount;
            return new BadValue(
                    ErrorCode.ROW_FIELD_COUNT,
                    "has " + (fields.size() > RecordScanner.MOST_FIELDS ? "over " : "")
                            + Texts.count(Math.min(fields.size(), RecordScanner.MOST_FIELDS), "field") + " where "
                            + expected + " are expected",
                    new FieldCountAdvice(table.input(), header).of(scan.written(record), fields.size() >= fieldCount));
        }
        int breaks = scan.line(record + 1) - scan.line(record) - 1;
        if (!isHeader(fields)) {
            boolean mayHaveStrayQuotes = breaks > 0 && !table.input().quoteStated();
            return mayHaveStrayQuotes && swallowsRows(fields) ? swallowedRows(breaks) : null;
        }
        return new BadValue(
                ErrorCode.ROW_NOT_DATA,
                "is a header",
                table.input().header()
                        ? "Pass files that were joined one by one, or set "
                                + TextAdvice.skipping(table.input(), scan.written(record))
                                + " to leave out the header's repeats."
                        : "Set " + Advice.setting(Key.INPUT_HEADER, true) + ", or remove that line.");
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
        boolean sentence = !dialect.padded() && ",;".contains(separator) && text.contains(separator + " ");
        return sentence || text.isEmpty()
                ? new String[] {text}
                : StringUtils.splitByWholeSeparatorPreserveAllTokens(text, separator, fieldCount + 1);
    }

    private boolean isRow(List<String> line) {
        return fieldCount > 1 && line.size() == fieldCount && !Dialect.blank(line) && likeness.fits(select(line));
    }

    private BadValue swallowedRows(int breaks) {
        return new BadValue(
                ErrorCode.ROW_MALFORMED,
                "has a quote that joins " + (breaks + 1) + " lines which look like rows",
                "Set " + Advice.setting(Key.INPUT_QUOTE, "none") + " if the file's quotes are ordinary text, or "
                        + Advice.setting(Key.INPUT_QUOTE, dialect.quote().orElse('"'))
                        + " if those lines are one value.");
    }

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
                TOTALS_ROW,
                "Set " + Advice.setting(Key.INPUT_TRAILER_LINES, 1) + " to leave out the last line, or "
                        + Advice.setting(Key.INPUT_TRAILER_LINES, 0) + " if it is a row like any other.");
    }
}
