package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReaderInputStream;

/** A text file as bytes that can be cut at line breaks: decompressed by its extension, and in its own charset or else in UTF-8. */
final class TextBytes {
    static final int HEAD_BYTES = 1 << 20;

    private static final String ASCII_SAMPLE = "\r\n\",;|\t az";
    private static final String CHARSET_ADVICE = "Set " + Key.INPUT_CHARSET
            + " to the file's charset, such as windows-1252 or UTF-16, or have it saved as UTF-8.";

    private final InputFile file;
    private final Charset declared;
    private final boolean keepsAscii;

    TextBytes(InputFile file, Charset declared) {
        this.file = file;
        this.declared = declared;
        this.keepsAscii = declared.equals(UTF_8)
                || (declared.canEncode()
                        && declared.newEncoder().maxBytesPerChar() == 1
                        && Arrays.equals(ASCII_SAMPLE.getBytes(declared), ASCII_SAMPLE.getBytes(UTF_8)));
    }

    Charset charset() {
        return keepsAscii ? declared : UTF_8;
    }

    private boolean endsWith(String extension) {
        return Texts.lower(file.name()).endsWith(extension) && file.size() > 0;
    }

    /** Whether these bytes are the file's own. */
    boolean unconverted() {
        return keepsAscii && !endsWith(".gz") && !endsWith(".bz2");
    }

    InputStream from(InputStream raw) throws IOException {
        InputStream in = raw;
        if (endsWith(".gz")) {
            in = new GzipCompressorInputStream(new BufferedInputStream(raw, Source.CHUNK_BYTES), true);
        } else if (endsWith(".bz2")) {
            in = new BZip2CompressorInputStream(new BufferedInputStream(raw, Source.CHUNK_BYTES), true);
        }
        return keepsAscii
                ? in
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(in, declared.newDecoder()))
                        .setCharset(UTF_8)
                        .get();
    }

    /** The most bytes that a buffer needs in order to find the end of the text. */
    int mostBytes() {
        return (int) Math.min(Integer.MAX_VALUE, unconverted() ? file.size() + 1 : Integer.MAX_VALUE);
    }

    static byte[] readHead(InputStream in, int mostBytes) throws IOException {
        byte[] head = new byte[Math.min(HEAD_BYTES, mostBytes)];
        int length = IOUtils.read(in, head);
        return length == head.length ? head : Arrays.copyOf(head, length);
    }

    /** The whole lines of the head as UTF-8, without a byte-order mark. No character or CRLF is cut. */
    byte[] linesOf(byte[] head) {
        int end = head.length;
        if (end == HEAD_BYTES) {
            end -= head[end - 1] == '\r' ? 1 : 0;
            while (end > 0 && !Lines.isBreak(head[end - 1])) {
                end--;
            }
        }
        Utf8 text = toUtf8(head, end);
        text.check(1);
        return Arrays.copyOfRange(text.bytes, Math.min(text.to, markLength(head)), text.to);
    }

    /** How many of the file's first bytes are a byte-order mark. */
    int markLength(byte[] head) {
        byte[] mark = "\uFEFF".getBytes(UTF_8);
        return charset().equals(UTF_8) && Arrays.equals(mark, Arrays.copyOf(head, mark.length)) ? mark.length : 0;
    }

    /** The file's first lines, without reading it any further. */
    byte[] head() {
        try (InputStream in = from(file.location().open())) {
            return linesOf(readHead(in, mostBytes()));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** Some bytes as UTF-8, in their own array if they are that already. */
    final class Utf8 {
        final byte[] bytes;
        final int to;
        /** The first byte that is not valid in the charset. */
        private final int invalid;

        Utf8(byte[] raw, int length) {
            CharsetCheck check = new CharsetCheck(charset());
            invalid = check.firstInvalid(raw, 0, length);
            boolean asItIs = invalid != CharsetCheck.VALID
                    || check.wasAscii()
                    || charset().equals(UTF_8);
            bytes = asItIs ? raw : new String(raw, 0, length, charset()).getBytes(UTF_8);
            to = asItIs ? length : bytes.length;
        }

        /** Refuses the file unless these bytes, which begin in {@code firstLine}, were valid. */
        void check(long firstLine) {
            if (invalid != CharsetCheck.VALID) {
                throw file.error(
                        ErrorCode.INPUT_CHARSET,
                        firstLine + Lines.breaksIn(bytes, 0, invalid),
                        String.format("the byte 0x%02X is not valid in %s.", bytes[invalid], charset()),
                        CHARSET_ADVICE);
            }
        }
    }

    Utf8 toUtf8(byte[] raw, int length) {
        return new Utf8(raw, length);
    }

    TarucaException unreadable(IOException cause) {
        return cause instanceof CharacterCodingException
                ? file.error(
                        ErrorCode.INPUT_CHARSET, "holds bytes that are not valid in " + declared + ".", CHARSET_ADVICE)
                : file.corrupt(cause);
    }
}
