package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.definition.ImmutableInputOptions;
import io.taruca.definition.ImmutableTableDefinition;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.Conventions;
import java.io.IOException;
import java.util.Optional;
import javax.annotation.Nullable;

/** A file that may be without rows, and has not even a header. */
final class NoRows implements Source {
    private final InputFile file;
    private long lines;

    private NoRows(InputFile file, long lines) {
        this.file = file;
        this.lines = lines;
    }

    /** What stands for a file that its format's reader met with {@code refusal}, if that was for having no rows and it may. */
    static Optional<Source> insteadOf(TarucaException refusal, InputFile file, TableDefinition table, Log log)
            throws IOException {
        InputOptions options = table.input();
        if (!options.allowEmpty() && !file.ofFinishedJob()) {
            return Optional.empty();
        }
        boolean text = options.kind().text();
        ErrorCode code = refusal.code();
        if (code == ErrorCode.INPUT_EMPTY) {
            return Optional.of(new NoRows(file, text ? linesIn(new TextBytes(file, options.charset()).head()) : 0));
        }
        if (!text) {
            boolean empty = code == ErrorCode.INPUT_NO_ROWS || (code == ErrorCode.INPUT_CORRUPT && emptyStream(file));
            return empty ? Optional.of(new NoRows(file, 0)) : Optional.empty();
        }
        return options.allowEmpty() && (code == ErrorCode.INPUT_NO_ROWS || code == ErrorCode.HEADER_MISSING_COLUMN)
                ? ofControlRecords(file, table, log, code == ErrorCode.INPUT_NO_ROWS)
                : Optional.empty();
    }

    private static boolean emptyStream(InputFile file) {
        try {
            return file.codec().isPresent() && TextBytes.expandsToNothing(file);
        } catch (IOException | TarucaException notEmpty) {
            return false;
        }
    }

    private static long linesIn(byte[] text) {
        Lines lines = new Lines(text);
        long count = 0;
        while (lines.next() != null) {
            count++;
        }
        return count;
    }

    /** Reads all its lines as a trailer, so that they are checked and counted as control records always are. */
    private static Optional<Source> ofControlRecords(InputFile file, TableDefinition table, Log log, boolean bare)
            throws IOException {
        InputOptions options = table.input();
        Optional<byte[]> whole = new TextBytes(file, options.charset()).wholeIfShort();
        if (!whole.isPresent() || options.recordLength().isPresent()) {
            return Optional.empty();
        }
        Lines lines = new Lines(whole.get());
        int filled = 0;
        int beneath = 0;
        int unskipped = 0;
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (!Lines.blank(line)) {
                boolean below = lines.count() > options.skipLines();
                filled++;
                beneath += below ? 1 : 0;
                unskipped += below && !options.skips(line) ? 1 : 0;
            }
        }
        int trailer = options.trailerLines().orElse(0);
        if (!bare && unskipped > trailer) {
            return Optional.empty();
        }
        if (beneath < trailer) {
            throw file.error(
                    ErrorCode.ROW_COUNT_MISMATCH,
                    "does not end in " + Texts.count(trailer, "trailer line") + ".",
                    "It may be cut off. Have it sent again, or correct " + Key.INPUT_TRAILER_LINES + ".");
        }
        InputOptions allTrailer = ImmutableInputOptions.copyOf(options)
                .withHeader(false)
                .withSkipLines(0)
                .withTrailerLines(filled)
                .withSkipPattern(options.rowCountPattern().isPresent() ? Optional.empty() : options.skipPattern());
        try {
            return Optional.of(new TextSource(
                    file, ImmutableTableDefinition.copyOf(table).withInput(allTrailer), log, CHUNK_BYTES));
        } catch (TarucaException e) {
            if (e.code() != ErrorCode.INPUT_NO_ROWS) {
                throw e;
            }
            // Every line is one to skip, or has only separators.
            return Optional.of(new NoRows(file, linesIn(whole.get())));
        }
    }

    @Override
    public @Nullable Chunk next() {
        long leftOut = lines;
        lines = 0;
        return leftOut == 0 ? null : records -> records.leftOut(leftOut);
    }

    @Override
    public Conventions conventions() {
        return Conventions.standard();
    }

    @Override
    public long bytesRead() {
        return file.size();
    }

    @Override
    public String sha256() throws IOException {
        return file.sha256();
    }

    @Override
    public Optional<Long> declaredRows() {
        return Optional.empty();
    }

    @Override
    public void close() {}
}
