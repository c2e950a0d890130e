package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import java.io.IOException;

/** Some whole records of JSON that is not laid out by lines, with the brackets and commas among them. */
final class JsonPiece {
    /** Where a piece stops. */
    enum End {
        RECORD,
        FILE,
        /** Inside a record that is too long. */
        LIMIT
    }

    /** Passes the object at the cursor. */
    interface Reader {
        /** {@code place} is its line, as {@link io.taruca.data.Places#of} gives it. Returns whether to go on. */
        boolean read(long place) throws JsonText.Broken, IOException;
    }

    final byte[] bytes;
    private final int length;
    private final long firstLine;
    private final long[] places;
    private final boolean inArray;
    private final boolean beginsFile;
    private final End end;

    JsonPiece(byte[] bytes, int length, long firstLine, long[] places, boolean inArray, boolean beginsFile, End end) {
        this.bytes = bytes;
        this.length = length;
        this.firstLine = firstLine;
        this.places = places;
        this.inArray = inArray;
        this.beginsFile = beginsFile;
        this.end = end;
    }

    /** A cursor at its start. */
    JsonText text(TextBytes charset) {
        TextBytes.Utf8 utf8 = charset.toUtf8(bytes, length);
        utf8.check(firstLine);
        return new JsonText(utf8.bytes).over(0, utf8.to, firstLine);
    }

    /** Refuses the whole file where it is not JSON, as nothing tells where the next record would begin. */
    void forEachRecord(InputFile file, JsonText text, Reader reader) throws IOException {
        long recordLine = firstLine;
        try {
            if (inArray && beginsFile) {
                text.expect('[');
            }
            boolean closed = false;
            for (int record = 0; text.peek() != JsonText.END; record++) {
                if (inArray) {
                    closed = (beginsFile && record == 0) ? text.take(']') : !text.more(']');
                }
                if (closed) {
                    break;
                }
                if (text.peek() != '{') {
                    throw text.expected("a record's '{'");
                }
                recordLine = text.line();
                if (!reader.read(places[record])) {
                    return;
                }
            }
            if (text.peek() != JsonText.END) {
                throw text.expected("the end of the file");
            }
            if (end == End.LIMIT || (end == End.FILE && inArray && !closed)) {
                throw text.expected("']'");
            }
        } catch (JsonText.Broken e) {
            if (!e.cutOff) {
                throw file.error(
                        ErrorCode.ROW_MALFORMED,
                        text.line(),
                        "it is not JSON objects (" + Texts.confidential(e.reason) + ").",
                        "Correct the file: it holds one array of objects, or objects with only white space between.");
            }
            throw end == End.LIMIT
                    ? file.error(
                            ErrorCode.LIMIT_EXCEEDED,
                            recordLine,
                            "a record runs past the limit of " + (TextChunker.MAX_RECORD_BYTES >> 20) + " MB.",
                            "Check the quotes and brackets there.")
                    : file.error(
                            ErrorCode.INPUT_CORRUPT,
                            text.line(),
                            "it is cut off, before the end of " + (inArray ? "its array." : "an object."),
                            "Have it sent again.");
        }
    }
}
