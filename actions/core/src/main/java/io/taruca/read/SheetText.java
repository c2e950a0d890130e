package io.taruca.read;

import io.taruca.common.Bytes;
import io.taruca.parse.CellKind;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import org.apache.commons.io.IOUtils;

/**
 * A sheet as UTF-8 text: row n is line n, and its cells have tabs between them and backslash escapes in them. Rows are
 * padded to the width of the first ones.
 */
final class SheetText extends InputStream {
    private final InputFile file;
    private final Sheet sheet;
    private final CellKinds kinds;
    private final Queue<SheetRow> ahead;
    private final int width;
    private final byte[] textCells;
    private final Bytes lines = new Bytes(1024);
    private int taken;
    private int lastRow;
    private long size;

    /** Tells {@code kinds} of each row before it gives its line. */
    SheetText(InputFile file, Sheet sheet, int leastWidth, CellKinds kinds) {
        this.file = file;
        this.sheet = sheet;
        this.kinds = kinds;
        List<SheetRow> first = sheet.nextRows(TextBytes.HEAD_BYTES);
        width = Math.max(
                leastWidth, first.stream().mapToInt(SheetRow::width).max().orElse(0));
        for (int i = 0; i < first.size() && lines.size() < TextBytes.HEAD_BYTES; i++) {
            write(first.get(i), true);
        }
        textCells = Arrays.copyOf(lines.array(), lines.size());
        lines.clear();
        lastRow = 0;
        ahead = new ArrayDeque<>(first);
    }

    /** The first lines with only their text cells, which alone tell how the supplier spells numbers and dates. */
    byte[] textCells() {
        return textCells;
    }

    @Override
    public int read(byte[] to, int offset, int length) {
        if (taken == lines.size()) {
            SheetRow row = ahead.isEmpty() ? sheet.next() : ahead.remove();
            if (row == null) {
                return IOUtils.EOF;
            }
            taken = 0;
            lines.clear();
            kinds.add(row);
            write(row, false);
            size += lines.size();
            if (size > ExpansionLimit.FLOOR_BYTES) {
                WorkbookZip.checkExpansion(file, "the text of its cells", size, Workbook.MOST_SHEET_BYTES);
            }
        }
        int count = Math.min(length, lines.size() - taken);
        System.arraycopy(lines.array(), taken, to, offset, count);
        taken += count;
        return count;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? IOUtils.EOF : one[0] & 0xFF;
    }

    private void write(SheetRow row, boolean onlyText) {
        int fields = Math.max(width, row.width());
        ByteBuffer room = lines.room(row.number() - lastRow + 2 * row.bytes().size() + fields);
        byte[] out = lines.array();
        int at = room.position();
        while (++lastRow < row.number()) {
            out[at++] = '\n';
        }
        for (int column = 0; column < fields; column++) {
            if (column < row.width() && (!onlyText || row.kind(column) == CellKind.TEXT)) {
                at = escape(row.bytes().array(), row.start(column), row.end(column), out, at);
            }
            out[at++] = '\t';
        }
        out[at - 1] = '\n';
        room.position(at);
    }

    private static int escape(byte[] cells, int start, int end, byte[] out, int outStart) {
        int at = outStart;
        for (int i = start; i < end; i++) {
            byte letter = cells[i];
            if (letter == '\\' || letter == '\t' || letter == '\n' || letter == '\r') {
                out[at++] = '\\';
                letter = (byte) (letter == '\t' ? 't' : letter == '\n' ? 'n' : letter == '\r' ? 'r' : '\\');
            }
            out[at++] = letter;
        }
        return at;
    }
}
