package io.taruca.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.taruca.definition.InputOptions.Kind;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.CharUtils;

/**
 * What a file's first bytes show it to be, to word a refusal. Only {@link #JSON} and {@link #TEXT} may fit a text that
 * a supplier could mean: a signature of letters alone also needs the binary bytes that follow it.
 */
public enum FileKind {
    GZIP("compressed with gzip", "\\x1F\\x8B\\x08", Codec.GZIP),
    BZIP2("compressed with bzip2", "BZh[1-9](1AY&SY|\\x17rE8P)", Codec.BZIP2),
    ZSTD("compressed with Zstandard", "\\x28\\xB5\\x2F\\xFD", Codec.ZSTD),
    SNAPPY("compressed with Snappy", "\\xFF\\x06\\x00\\x00sNaPpY", Codec.SNAPPY),
    LZ4("compressed with LZ4", "\\x04\\x22\\x4D\\x18", Codec.LZ4),
    ZLIB("compressed with deflate", "x[\\x01\\x9C\\xDA].*[\\x00\\x04-\\x08]", Codec.DEFLATE),
    XLSX("an Excel workbook", "PK\\x03\\x04.{26}(\\[Content_Types]\\.xml|_rels/|docProps/|xl/)", Kind.EXCEL),
    ZIP("a ZIP archive", "PK(\\x03\\x04|\\x05\\x06|\\x07\\x08)"),
    XZ("compressed with xz", "\\xFD7zXZ\\x00"),
    COMPRESS("compressed with Unix compress", "\\x1F\\x9D[\\x89-\\x90]"),
    SEVEN_ZIP("a 7z archive", "7z\\xBC\\xAF\\x27\\x1C"),
    RAR("a RAR archive", "Rar!\\x1A\\x07"),
    TAR("a tar archive", ".{257}ustar(\\x00|  \\x00)"),
    PGP(
            "encrypted with PGP",
            "-----BEGIN PGP MESSAGE-----|(\\x84.|\\x85..|\\xC1[\\x0C-\\xBF]|\\xC1[\\xC0-\\xDF].)[\\x03\\x06].*[\\x00-\\x08]"
                    + "|[\\x8C\\xC3][\\x04-\\x7F][\\x04-\\x06][\\x01-\\x26]"),
    OPENSSL(
            "encrypted with OpenSSL",
            "Salted__.*[\\x00-\\x08\\x80-\\xFF]|U2FsdGVkX1[\\w+/]{54}\\r?\\n(?!U2FsdGVkX1)[\\w+/]"),
    XLS("an Excel workbook of the old kind (.xls), or one with a password", "\\xD0\\xCF\\x11\\xE0\\xA1\\xB1\\x1A\\xE1"),
    PARQUET("a Parquet file", "PAR1\\x15", Kind.PARQUET),
    ORC("an ORC file", "ORC(?![\\t\\r\\n -~]{4}).*[\\x00\\x04-\\x08]", Kind.ORC),
    AVRO("an Avro file", "Obj\\x01.*avro\\.", Kind.AVRO),
    UTF_32("UTF-32 text", "\\xFF\\xFE\\x00\\x00|\\x00\\x00\\xFE\\xFF", "UTF-32"),
    UTF_16("UTF-16 text", "\\xFF\\xFE|\\xFE\\xFF", "UTF-16"),
    UTF_32LE("UTF-32 text", "([^\\x00].\\x00\\x00){4,}+.{0,3}\\z", "UTF-32LE"),
    UTF_32BE("UTF-32 text", "(\\x00\\x00.[^\\x00]){4,}+.{0,3}\\z", "UTF-32BE"),
    UTF_16LE(
            "UTF-16 text",
            "([\\t-~]\\x00){2}([^\\x00][\\x00-\\x05\\x1E-\\x21])*+\\z|([\\t-~]\\x00){8}|([^\\x00][\\x00-\\x09])+?\\n\\x00[^\\x00][\\x00-\\x09]",
            "UTF-16LE"),
    UTF_16BE(
            "UTF-16 text",
            "(\\x00[\\t-~]){2}([\\x00-\\x05\\x1E-\\x21][^\\x00])*+\\z|(\\x00[\\t-~]){8}|([\\x00-\\x09][^\\x00])+?\\x00\\n[\\x00-\\x09][^\\x00]",
            "UTF-16BE"),
    /** It has capitals or digits in a row, which UTF-8 cannot hold, and none of ASCII's digits, spaces or separators. */
    EBCDIC(
            "EBCDIC text",
            "(?=.*[\\xC1-\\xF9][\\x40-\\x7F\\xC1-\\xF9])[\\x05\\x0D\\x15\\x25\\x40-\\xFF]{8,}\\z",
            "IBM037"),
    JSON("JSON text", "(\\xEF\\xBB\\xBF)?\\s*[\\[{]\\s*[\"{][^\\x00-\\x08]*\\z", Kind.JSON),
    TEXT("text", "[^\\x00\\x02-\\x08\\x0E-\\x19]+\\z", Kind.DELIMITED);

    /** As many as {@link #of} looks at. */
    public static final int FIRST_BYTES = 272;

    final String description;
    private final Pattern signature;
    final @Nullable Codec codec;
    final @Nullable Kind format;
    final @Nullable String charset;

    FileKind(String description, String signature) {
        this(description, signature, null, null, null);
    }

    FileKind(String description, String signature, Codec codec) {
        this(description, signature, codec, null, null);
    }

    FileKind(String description, String signature, Kind format) {
        this(description, signature, null, format, null);
    }

    FileKind(String description, String signature, String charset) {
        this(description, signature, null, Kind.DELIMITED, charset);
    }

    FileKind(
            String description,
            String signature,
            @Nullable Codec codec,
            @Nullable Kind format,
            @Nullable String charset) {
        this.description = description;
        this.signature = Pattern.compile(signature, Pattern.DOTALL);
        this.codec = codec;
        this.format = format;
        this.charset = charset;
    }

    public static Optional<FileKind> of(byte[] first) {
        String bytes = new String(first, 0, Math.min(first.length, FIRST_BYTES), ISO_8859_1);
        // Each text file of a load comes here, and most need no search for binary signatures.
        for (FileKind kind : isPrintable(bytes) ? new FileKind[] {PGP, OPENSSL, JSON, TEXT} : values()) {
            if (kind.signature.matcher(bytes).lookingAt()) {
                return Optional.of(kind);
            }
        }
        return Optional.empty();
    }

    private static boolean isPrintable(String bytes) {
        int at = 0;
        while (at < bytes.length()
                && (CharUtils.isAsciiPrintable(bytes.charAt(at)) || "\t\r\n".indexOf(bytes.charAt(at)) >= 0)) {
            at++;
        }
        return at == bytes.length();
    }

    boolean text() {
        return format != null && format.text();
    }
}
