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
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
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

    static byte[] readHead(InputStream in) throws IOException {
        byte[] head = new byte[HEAD_BYTES];
        return Arrays.copyOf(head, IOUtils.read(in, head));
    }

    /** The whole lines of the head, so that no character or CRLF is cut. */
    String decodeHead(byte[] head) {
        int end = head.length;
        if (end == HEAD_BYTES) {
            end -= head[end - 1] == '\r' ? 1 : 0;
            while (end > 0 && !Lines.isBreak(head[end - 1])) {
                end--;
            }
        }
        return decode(head, end, 1).toString();
    }

    static String withoutByteOrderMark(String head) {
        return head.startsWith("\uFEFF") ? head.substring(1) : head;
    }

    /** The file's first lines, without reading it any further. */
    String head() {
        try (InputStream in = from(file.location().open())) {
            return withoutByteOrderMark(decodeHead(readHead(in)));
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    CharBuffer decode(byte[] bytes, int length, long firstLine) {
        CharBuffer text = CharBuffer.allocate(length);
        ByteBuffer in = ByteBuffer.wrap(bytes, 0, length);
        CoderResult result = charset().newDecoder().decode(in, text, true);
        text.flip();
        if (result.isError()) {
            throw file.error(
                    ErrorCode.INPUT_CHARSET,
                    firstLine + Lines.breaksIn(text),
                    String.format("the byte 0x%02X is not valid in %s.", bytes[in.position()], charset()),
                    CHARSET_ADVICE);
        }
        return text;
    }

    TarucaException unreadable(IOException cause) {
        return cause instanceof CharacterCodingException
                ? file.error(
                        ErrorCode.INPUT_CHARSET, "holds bytes that are not valid in " + declared + ".", CHARSET_ADVICE)
                : file.corrupt(cause);
    }
}
