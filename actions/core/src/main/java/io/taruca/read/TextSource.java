package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.definition.Column;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.Conventions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.annotation.Nullable;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.CountingInputStream;

/** A text file's records, in the layout of its head and without its control records. */
public final class TextSource implements Source {
    private final InputFile file;
    private final TableDefinition table;
    private final TextBytes bytes;
    private final TextLayout layout;
    private final int chunkBytes;
    private final long dataOffset;
    private final HeadSample sample;
    private final Conventions conventions;
    private final ControlRecords controlRecords;
    private HashedStream raw;
    private CountingInputStream counted;
    private TextChunker chunker;
    private boolean endsFile = true;
    private boolean beginsFile = true;

    public TextSource(InputFile file, TableDefinition table, Log log, int chunkBytes) throws IOException {
        this.file = file;
        this.table = table;
        bytes = new TextBytes(file, table.input().charset());
        raw = new HashedStream(file.location(), 0);
        this.chunkBytes = chunkBytes;
        counted = new CountingInputStream(raw);
        try {
            InputStream in = bytes.from(counted);
            byte[] headBytes = TextBytes.readHead(in);
            String head = bytes.decodeHead(headBytes);
            String text = TextBytes.withoutByteOrderMark(head);
            if (Lines.blank(text) && headBytes.length < TextBytes.HEAD_BYTES) {
                throw file.empty();
            }
            layout = layoutOf(text, log);
            controlRecords = new ControlRecords(file, table, layout);
            controlRecords.takeFromHead(text);
            String data = text.substring(Lines.offsetAfter(text, layout.linesBeforeData()));
            int skipped = head.substring(0, head.length() - data.length()).getBytes(bytes.charset()).length;
            InputStream rest = new SequenceInputStream(
                    new ByteArrayInputStream(headBytes, skipped, headBytes.length - skipped),
                    CloseShieldInputStream.wrap(in));
            dataOffset = skipped;
            chunker = new TextChunker(file, rest, layout, bytes.charset(), chunkBytes, layout.linesBeforeData() + 1L);
            sample = new HeadSample(table, layout, data);
            conventions = new Conventions(sample, statedMark(table), layout.separator());
        } catch (IOException e) {
            raw.close();
            throw bytes.unreadable(e);
        } catch (RuntimeException e) {
            raw.close();
            throw e;
        }
    }

    /** Whether reading can begin in the middle of the file: it is text, and its bytes need no conversion. */
    public static boolean splittable(InputFile file, TableDefinition table) {
        return table.input().kind().text() && new TextBytes(file, table.input().charset()).unconverted();
    }

    /** Runs through the file without parsing it, and cuts its records into splits of about {@code size} bytes. */
    public List<Split> cut(Split whole, long size) throws IOException {
        List<Split> splits = new ArrayList<>();
        long start = dataOffset;
        long end = dataOffset;
        long firstLine = layout.linesBeforeData() + 1L;
        for (TextChunker.Piece piece = nextPiece(); piece != null; piece = nextPiece()) {
            if (end - start >= size) {
                splits.add(whole.narrowed(start, end, firstLine));
                start = end;
                firstLine = piece.firstLine;
            }
            end += piece.length;
            if (piece.last) {
                controlRecords.takeFromEnd(decode(piece), piece.firstLine);
            }
        }
        splits.add(whole.narrowed(start, end, firstLine));
        return splits;
    }

    /** Goes on with one of the splits that {@link #cut} gave, in the layout of the file's head. */
    TextSource confinedTo(Split split) throws IOException {
        raw.close();
        raw = new HashedStream(file.location(), split.start());
        counted = new CountingInputStream(BoundedInputStream.builder()
                .setInputStream(raw)
                .setMaxCount(split.bytes())
                .get());
        chunker = new TextChunker(file, counted, layout, bytes.charset(), chunkBytes, split.firstLine());
        endsFile = split.endsFile();
        beginsFile = split.start() == dataOffset;
        return this;
    }

    private static Optional<Character> statedMark(TableDefinition table) {
        boolean json = table.input().kind() == InputOptions.Kind.JSON;
        return json ? Optional.of('.') : table.input().decimalSeparator();
    }

    private TextLayout layoutOf(String head, Log log) throws IOException {
        if (head.isEmpty()) {
            throw file.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    1,
                    "the first line runs past the limit of 1 MB.",
                    "Check the line ends, and input.format.");
        }
        switch (table.input().kind()) {
            case FIXED_WIDTH:
                return new FixedWidthLayout(file, table, head);
            case JSON:
                return new JsonLayout(file, table, head, log);
            default:
                return new HeaderSearch(file, table, head, log).layout();
        }
    }

    private @Nullable TextChunker.Piece nextPiece() {
        try {
            return chunker.next();
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
    }

    private CharBuffer decode(TextChunker.Piece piece) {
        return bytes.decode(piece.bytes, piece.length, piece.firstLine);
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        TextChunker.Piece piece = nextPiece();
        if (piece == null) {
            return null;
        }
        int above = beginsFile ? layout.linesBeforeData() - layout.headerLines() : 0;
        beginsFile = false;
        if (!piece.last || !endsFile) {
            return records -> {
                records.leftOut(above);
                layout.read(decode(piece), piece.notLast(), records);
            };
        }
        CharBuffer text = decode(piece);
        int trailer = controlRecords.takeFromEnd(text, piece.firstLine);
        return records -> {
            records.leftOut((long) above + trailer);
            layout.read(text, piece, records);
        };
    }

    @Override
    public Conventions conventions() {
        return conventions;
    }

    /** For columns whose types are not yet known. */
    Conventions conventionsOfEveryColumn() {
        Conventions.Head everyColumn = new Conventions.Head() {
            @Override
            public <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
                return sample.search(column -> true, evidence);
            }
        };
        return new Conventions(everyColumn, statedMark(table), layout.separator());
    }

    @Override
    public long bytesRead() {
        return counted.getByteCount();
    }

    @Override
    public String sha256() throws IOException {
        return raw.finish();
    }

    @Override
    public Optional<Long> declaredRows() {
        return controlRecords.declaredRows();
    }

    @Override
    public void close() throws IOException {
        raw.close();
    }
}
