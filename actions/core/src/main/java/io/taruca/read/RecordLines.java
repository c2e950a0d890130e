package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import io.taruca.definition.InputOptions.WidthUnit;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.apache.commons.io.IOUtils;

/** Fixed-width records of {@code input.recordLength}, each ended with a line break. */
final class RecordLines extends InputStream {
    private static final int END_OF_DOS_FILE = 0x1A;
    private static final int LONGEST_LETTER = 4;

    private final InputStream in;
    private final InputFile file;
    private final int recordLength;
    private final FieldSpans spans;
    private final LetterWidths widths;
    private final CharsetCheck letters = new CharsetCheck(UTF_8);
    private final boolean singleByte;
    private final boolean unitIsOpen;
    private final byte[] buffer;
    private int filled;
    private int next;
    private boolean ended;
    private long records;
    private boolean hasLineEnds;

    /** What is left to give of the current record, whose line break follows. */
    private int unread = -1;

    /** {@code in} is text in {@code charset}: UTF-8, or one of single bytes that keeps ASCII. */
    RecordLines(InputStream in, Charset charset, InputFile file, TableDefinition table) {
        InputOptions options = table.input();
        this.in = in;
        this.file = file;
        recordLength = options.recordLength().orElseThrow(IllegalArgumentException::new);
        spans = new FieldSpans(table.columns());
        widths = new LetterWidths(options.charset(), options.widthUnit().orElse(WidthUnit.CHARACTERS));
        singleByte = !charset.equals(UTF_8);
        unitIsOpen = LetterWidths.unitIsOpen(options);
        buffer = new byte[Source.CHUNK_BYTES + mostBytes()];
    }

    /** Of a record, with a byte-order mark and line ends around it. */
    private int mostBytes() {
        return (recordLength + 3) * LONGEST_LETTER;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] to, int offset, int length) throws IOException {
        int done = 0;
        while (done < length && (unread >= 0 || findRecord())) {
            int count = Math.min(unread, length - done);
            System.arraycopy(buffer, next, to, offset + done, count);
            next += count;
            done += count;
            unread -= count;
            if (done < length) {
                to[offset + done++] = '\n';
                unread = -1;
            }
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    private boolean findRecord() throws IOException {
        if (!ended && filled - next < mostBytes()) {
            System.arraycopy(buffer, next, buffer, 0, filled - next);
            filled -= next;
            next = 0;
            filled += IOUtils.read(in, buffer, filled, buffer.length - filled);
            ended = filled < buffer.length;
        }
        if (ended && onlyEndsAreLeft()) {
            return false;
        }
        passLineEnd();
        if (records++ == 0 && !singleByte && filled >= 3 && new String(buffer, 0, 3, UTF_8).equals("\uFEFF")) {
            next = 3;
        }
        boolean plain = next + recordLength <= filled
                && (singleByte || (widths.asciiIsOne() && letters.isAscii(buffer, next, next + recordLength)))
                && !hasBreak(next, next + recordLength);
        unread = plain ? recordLength : measure();
        return true;
    }

    private boolean onlyEndsAreLeft() {
        int at = next;
        while (at < filled && (Lines.isBreak(buffer[at]) || buffer[at] == END_OF_DOS_FILE)) {
            at++;
        }
        return at == filled;
    }

    /** If a line end follows the first record, one must follow each. */
    private void passLineEnd() {
        hasLineEnds |= records == 1 && Lines.isBreak(buffer[next]) && spans.covers(0);
        if (hasLineEnds) {
            if (!Lines.isBreak(buffer[next])) {
                throw wrongLength("goes on after");
            }
            next += buffer[next] == '\r' && buffer[next + 1] == '\n' ? 2 : 1;
        }
    }

    private boolean hasBreak(int from, int to) {
        int controls = 0;
        for (int at = from; at < to; at++) {
            controls |= (buffer[at] & 0xFF) - ('\r' + 1);
        }
        return controls < 0;
    }

    /** The record's length in bytes. A line break between fields is a part of a packed number, and becomes a space. */
    private int measure() {
        int at = next;
        int length = 0;
        while (length < recordLength) {
            int bytes = at == filled || singleByte ? 1 : LetterWidths.utf8Length(buffer[at]);
            if (at + bytes > filled || (Lines.isBreak(buffer[at]) && spans.covers(length))) {
                throw wrongLength("ends before");
            }
            if (bytes > 1 && unitIsOpen) {
                BadValue why = LetterWidths.ambiguity();
                throw file.error(why.code(), records, "the record " + why.reason() + ".", why.advice());
            }
            buffer[at] = Lines.isBreak(buffer[at]) ? (byte) ' ' : buffer[at];
            length += singleByte ? 1 : widths.of(buffer, at);
            at += bytes;
        }
        if (length > recordLength) {
            throw wrongLength("goes on after");
        }
        return at - next;
    }

    private TarucaException wrongLength(String how) {
        return file.error(
                ErrorCode.ROW_FIELD_COUNT,
                records,
                "the record " + how + " its length of " + recordLength + ".",
                "Correct " + Key.INPUT_RECORD_LENGTH
                        + ", or remove it if each record is a line. If it is right, the file is cut off: have it sent again.");
    }
}
