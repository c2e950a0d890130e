package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.Conventions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigDecimal;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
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
    private final Queue<TextWorkspace> spare;
    private HashedStream raw;
    private CountingInputStream counted;
    private TextChunker chunker;
    private TextPiece.Text text;
    private @Nullable TextPiece latest;
    private boolean beginsFile = true;

    public TextSource(InputFile file, TableDefinition table, Log log, int chunkBytes) throws IOException {
        this(file, table, log, chunkBytes, new ConcurrentLinkedQueue<>());
    }

    TextSource(InputFile file, TableDefinition table, Log log, int chunkBytes, Queue<TextWorkspace> spare)
            throws IOException {
        this(file, table, log, chunkBytes, spare, null);
    }

    /** {@code sheet} is the text of a workbook, whose own bytes are then only hashed. */
    TextSource(
            InputFile file,
            TableDefinition table,
            Log log,
            int chunkBytes,
            Queue<TextWorkspace> spare,
            @Nullable SheetText sheet)
            throws IOException {
        this.spare = spare;
        this.file = file;
        this.table = table;
        this.chunkBytes = chunkBytes;
        bytes = new TextBytes(file, table.input().charset());
        raw = new HashedStream(file.location(), 0);
        // The pieces hash themselves where they can, while other threads read on.
        MessageDigest digest = unconverted(bytes, table) ? raw.getMessageDigest() : null;
        raw.on(digest == null);
        counted = new CountingInputStream(raw);
        try {
            InputStream in = sheet != null ? sheet : bytes.from(counted);
            if (table.input().recordLength().isPresent()) {
                in = new RecordLines(in, bytes.charset(), file, table);
            }
            byte[] start = TextBytes.readHead(in, mostBytes());
            byte[] head = bytes.linesOf(start);
            if (Lines.blank(head, 0, head.length) && start.length < TextBytes.HEAD_BYTES) {
                throw file.empty();
            }
            layout = layoutOf(head, log);
            controlRecords = new ControlRecords(file, table, layout);
            controlRecords.takeFromHead(head);
            int data = Lines.offsetAfter(head, layout.linesBeforeData());
            int skipped = bytes.markLength(start) + new String(head, 0, data, UTF_8).getBytes(bytes.charset()).length;
            if (digest != null) {
                digest.update(start, 0, skipped);
            }
            InputStream rest = new SequenceInputStream(
                    new ByteArrayInputStream(start, skipped, start.length - skipped), CloseShieldInputStream.wrap(in));
            dataOffset = skipped;
            chunker = new TextChunker(rest, chunkBytes, mostBytes());
            text = new TextPiece.Text(file, bytes, digest, controlRecords, layout.linesBeforeData() + 1L);
            byte[] evidence = sheet != null ? sheet.textCells() : head;
            sample = new HeadSample(table, layout, evidence, Lines.offsetAfter(evidence, layout.linesBeforeData()));
            conventions = new Conventions(sample, statedMark(table), onlySeparator());
        } catch (IOException e) {
            raw.close();
            throw bytes.unreadable(e);
        } catch (RuntimeException e) {
            raw.close();
            throw e;
        }
    }

    /** Runs through the file without typing it, and cuts its records into splits of about {@code size} bytes. */
    public List<Split> cut(Split whole, long size) {
        List<Split> splits = new ArrayList<>();
        long start = dataOffset;
        long end = dataOffset;
        long firstLine = text.firstLine;
        TextWorkspace space = workspace();
        for (TextPiece piece = nextPiece(space); piece != null; piece = nextPiece(space)) {
            piece.settle();
            end += piece.cut().length;
            long recordsEnd = end - piece.unfinishedBytes();
            if (recordsEnd - start >= size && !piece.cut().last) {
                splits.add(whole.narrowed(start, recordsEnd, firstLine));
                start = recordsEnd;
                firstLine = piece.nextLine();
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
        chunker = new TextChunker(counted, chunkBytes, mostBytes());
        text = new TextPiece.Text(file, bytes, null, split.endsFile() ? controlRecords : null, split.firstLine());
        beginsFile = split.start() == dataOffset;
        return this;
    }

    private TextWorkspace workspace() {
        return Optional.ofNullable(spare.poll())
                .orElseGet(() -> new TextWorkspace(table.columns().size()));
    }

    private @Nullable TextPiece nextPiece(TextWorkspace space) {
        try {
            TextChunker.Cut cut = chunker.next(space.buffer);
            if (cut == null) {
                return null;
            }
            space.buffer = cut.bytes;
            latest = new TextPiece(text, cut, space.scanner(layout.dialect()), latest);
            return latest;
        } catch (IOException e) {
            throw bytes.unreadable(e);
        }
    }

    @Override
    public @Nullable Chunk next() {
        TextWorkspace space = workspace();
        TextPiece piece = nextPiece(space);
        if (piece == null) {
            spare.add(space);
            return null;
        }
        int above = beginsFile ? layout.linesBeforeData() - layout.headerLines() : 0;
        beginsFile = false;
        boolean endsFile = piece.cut().last && text.controlRecords != null;
        if (piece.cut().last) {
            // The hash and the control records are asked for as soon as there is no further chunk.
            piece.settle();
        }
        return records -> {
            piece.settle();
            records.leftOut((long) above + piece.trailerLines());
            layout.read(
                    space.scanner(layout.dialect()),
                    piece.firstLine(),
                    endsFile,
                    new TextBatches(space.columns, Integer.MAX_VALUE, table.input(), records));
            spare.add(space);
        };
    }

    /** Whether reading can begin in the middle of the file: it is text, and its bytes need no conversion. */
    public static boolean splittable(InputFile file, TableDefinition table) {
        return table.input().kind().text()
                && !file.entry().isPresent()
                && unconverted(new TextBytes(file, table.input().charset()), table)
                && !JsonSource.reads(file, table);
    }

    private static boolean unconverted(TextBytes bytes, TableDefinition table) {
        return table.input().kind().text()
                && bytes.unconverted()
                && !table.input().recordLength().isPresent();
    }

    private int mostBytes() {
        return unconverted(bytes, table) ? bytes.mostBytes() : Integer.MAX_VALUE;
    }

    private static Optional<Character> statedMark(TableDefinition table) {
        boolean json = table.input().kind() == InputOptions.Kind.JSON;
        return json ? Optional.of('.') : table.input().decimalSeparator();
    }

    private Optional<Character> onlySeparator() {
        return Optional.of(layout.dialect().separator())
                .filter(text -> text.length() == 1)
                .map(text -> text.charAt(0));
    }

    private TextLayout layoutOf(byte[] head, Log log) {
        if (head.length == 0) {
            throw file.error(
                    ErrorCode.LIMIT_EXCEEDED,
                    1,
                    "the first line runs past the limit of 1 MB.",
                    table.input().kind() == InputOptions.Kind.FIXED_WIDTH
                            ? "Set " + Key.INPUT_RECORD_LENGTH
                                    + " to the length of a record if the file has no line ends."
                            : "Check the line ends, and input.format.");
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

    @Override
    public Conventions conventions() {
        return conventions;
    }

    TextLayout layout() {
        return layout;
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
    public Map<Integer, BigDecimal> declaredTotals() {
        return controlRecords.declaredTotals(conventions);
    }

    @Override
    public void close() throws IOException {
        raw.close();
    }
}
