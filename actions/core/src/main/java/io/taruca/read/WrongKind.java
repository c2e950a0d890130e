package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions.Kind;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Refuses a file that is not what its name and the definition say, with its {@link FileKind} and the cure. */
final class WrongKind {
    private static final String UNPACK = "Unpack it, and load what it holds.";

    private WrongKind() {}

    /** {@code first} begins what is to be read as text, after any decompression. */
    static void checkText(InputFile file, byte[] first, Charset declared) {
        FileKind kind = FileKind.of(first).orElse(FileKind.TEXT);
        String charset = kind.charset;
        if (charset != null && !mayBeIn(declared, kind, charset, first)) {
            throw file.error(
                    ErrorCode.INPUT_CHARSET,
                    1,
                    "the file is " + kind.description + ", and is being read as " + declared + ".",
                    "Set " + Advice.setting(Key.INPUT_CHARSET, charset)
                            + (kind == FileKind.EBCDIC ? ", or the code page that its supplier names." : "."));
        }
        if (!kind.text()) {
            boolean packed = file.codec().isPresent() || file.entry().isPresent();
            String cure = cure(file, kind, !packed);
            throw file.error(
                    ErrorCode.INPUT_UNSUPPORTED,
                    (file.codec().isPresent() ? "is, once decompressed, " : "is ") + kind.description + ", not text.",
                    packed && !cure.equals(UNPACK) ? "Unpack it first. " + cure : cure);
        }
    }

    private static boolean mayBeIn(Charset declared, FileKind kind, String found, byte[] first) {
        if (kind == FileKind.EBCDIC) {
            // Most other charsets have a meaning for these bytes.
            return !declared.equals(UTF_8)
                    || !UTF_8.newDecoder()
                            .decode(ByteBuffer.wrap(first), CharBuffer.allocate(first.length), false)
                            .isError();
        }
        String text = new String(first, declared).replace("\uFEFF", "");
        return text.equals(new String(first, Charset.forName(found)).replace("\uFEFF", ""))
                || (text.contains("\n") && !text.contains("\0"));
    }

    /** For a file that its codec could not read. Empty if it is of that codec, or of no known kind. */
    static Optional<TarucaException> ofCompressed(InputFile file, Codec named) {
        return misnamed(file, named.extension, kind -> kind.codec == named);
    }

    /** For a file that could not be read as the archive that its name says. */
    static Optional<TarucaException> ofArchive(InputFile file) {
        return misnamed(file, Archive.EXTENSION, kind -> kind == FileKind.ZIP || kind == FileKind.XLSX);
    }

    private static Optional<TarucaException> misnamed(InputFile file, String extension, Predicate<FileKind> fits) {
        return file.kind()
                .filter(fits.negate())
                .map(kind -> file.error(
                        ErrorCode.INPUT_CORRUPT,
                        "is " + kind.description + ", although its name ends in " + extension + ".",
                        kind.text() ? rename(file, "") : cure(file, kind, true)));
    }

    /** For a file that the reader of a binary format could not open. Empty if it is of that format, or of no known kind. */
    static Optional<TarucaException> ofBinary(InputFile file, Kind format) {
        return file.kind()
                .filter(kind -> kind.format != format && !(kind == FileKind.ZIP && format == Kind.EXCEL))
                .map(kind -> file.error(
                        ErrorCode.INPUT_CORRUPT,
                        "is " + kind.description + ", but " + Key.INPUT_FORMAT + " is " + format + ".",
                        cure(file, kind, false)));
    }

    private static String cure(InputFile file, FileKind kind, boolean nameDecides) {
        if (kind.format != null) {
            return "Set " + Advice.setting(Key.INPUT_FORMAT, kind.format)
                    + (kind.charset == null ? "" : " and " + Advice.setting(Key.INPUT_CHARSET, kind.charset)) + ".";
        }
        if (nameDecides && (kind.codec != null || kind == FileKind.ZIP)) {
            return rename(file, kind.codec != null ? kind.codec.extension : Archive.EXTENSION);
        }
        switch (kind) {
            case PGP:
            case OPENSSL:
                return "Decrypt it, and load the result.";
            case XLS:
                return "Save it as .xlsx without a password, and set " + Advice.setting(Key.INPUT_FORMAT, Kind.EXCEL)
                        + ".";
            default:
                return UNPACK;
        }
    }

    private static String rename(InputFile file, String extension) {
        return "Rename it to " + StringUtils.removeEndIgnoreCase(Codec.plainName(file.fileName()), Archive.EXTENSION)
                + extension + ".";
    }
}
