package io.taruca.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.taruca.common.Advice;
import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.ReadAheadInputStream;

/** The ZIP file that a workbook is. A file of any other kind is refused by the name of its kind. */
final class WorkbookZip implements Closeable {
    private static final String SAVE_AS = "Have it saved as an Excel Workbook (.xlsx).";
    private static final int MOST_DIRECTORY_BYTES = 4 << 20;

    /** From this size on, another thread inflates a part while it is parsed. */
    private static final int LARGE_PART_BYTES = 4 << 20;

    private static final int READ_AHEAD_BYTES = 1 << 20;
    private static final int SIGNATURE_BYTES = 512;
    private static final int SECTOR_SHIFT_AT = 30;
    private static final int DIRECTORY_SECTOR_AT = 48;

    private final InputFile file;
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> parts = new HashMap<>();

    WorkbookZip(InputFile file) throws IOException {
        this.file = file;
        checkSignature();
        InputChannel channel = new InputChannel(file);
        channel.limit(MOST_DIRECTORY_BYTES, () -> tooLarge(file, "its list of parts", MOST_DIRECTORY_BYTES));
        try {
            zip = new ZipFile(channel, file.name(), "UTF-8", true, true);
        } catch (IOException e) {
            throw damaged(file, "it is cut off, or its list of parts is lost");
        }
        channel.unlimit();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            if (parts.put(key(entry.getName()), entry) != null && !entry.isDirectory()) {
                zip.close();
                throw damaged(file, "it has two parts named " + Texts.quote(entry.getName()));
            }
        }
    }

    private static String key(String part) {
        return Texts.lower(part).replace('\\', '/').replaceFirst("^/", "");
    }

    private void checkSignature() throws IOException {
        byte[] head = new byte[SIGNATURE_BYTES];
        String start;
        try (InputStream in = file.location().open()) {
            start = new String(head, 0, IOUtils.read(in, head), ISO_8859_1);
        }
        if (start.isEmpty()) {
            throw file.empty();
        }
        if (start.startsWith("PK\3\4") || start.startsWith("PK\5\6")) {
            return;
        }
        if (start.startsWith("\u00D0\u00CF\u0011\u00E0")) {
            throw isEncrypted(head)
                    ? unsupported("an encrypted workbook", "Have it saved without a password or a sensitivity label.")
                    : unsupported("a workbook of Excel 97-2003 (.xls), or another old Office file", SAVE_AS);
        }
        if (start.startsWith("\u001F\u008B")) {
            throw unsupported("compressed with gzip", "Unpack it, and load the workbook itself.");
        }
        boolean utf16 = start.startsWith("\u00FF\u00FE") || start.startsWith("\u00FE\u00FF");
        String text = utf16 ? start.substring(2).replace("\0", "") : start.replaceFirst("^\u00EF\u00BB\u00BF", "");
        if (text.trim().startsWith("<") || text.startsWith("MIME-Version:")) {
            throw unsupported("an HTML or XML page, whatever its name says", SAVE_AS);
        }
        if (!utf16 && text.chars().anyMatch(letter -> letter < '\t')) {
            throw damaged(file, "it does not begin as a workbook does");
        }
        throw unsupported(
                "plain text, whatever its name says",
                "Set " + Advice.setting(Key.INPUT_FORMAT, "delimited")
                        + (utf16 ? " and " + Advice.setting(Key.INPUT_CHARSET, "UTF-16") : "") + ", without "
                        + Key.INPUT_SHEET + ".");
    }

    /** Whether the directory of this compound file, which is what an .xls is too, names an encrypted package. */
    private boolean isEncrypted(byte[] header) throws IOException {
        long sector = Integer.toUnsignedLong(Bytes.reader(header).getInt(DIRECTORY_SECTOR_AT));
        long directory = (sector + 1) << Math.min(header[SECTOR_SHIFT_AT] & 0xFF, 12);
        if (directory >= file.size()) {
            return false;
        }
        byte[] entries = new byte[8 * SIGNATURE_BYTES];
        try (InputStream in = file.location().open(directory)) {
            String names = new String(entries, 0, IOUtils.read(in, entries), UTF_16LE);
            return names.contains("EncryptedPackage")
                    || names.contains("EncryptionInfo")
                    || names.contains("DataSpaces");
        }
    }

    /** The refusal of a ZIP file that has no workbook in XML. */
    TarucaException otherKind() {
        if (has("xl/workbook.bin")) {
            return unsupported("a binary workbook (.xlsb)", SAVE_AS);
        }
        if (has("mimetype") && has("content.xml")) {
            return unsupported("an OpenDocument file (.ods)", SAVE_AS);
        }
        return unsupported("a ZIP file, but no workbook", "If a workbook is in it, unpack that and load it.");
    }

    private TarucaException unsupported(String what, String advice) {
        return file.error(ErrorCode.INPUT_UNSUPPORTED, "is " + what + ".", advice);
    }

    boolean has(String part) {
        return parts.containsKey(key(part));
    }

    /** Refuses a part that expands to more than {@code mostBytes}, before any of it is read. */
    XmlPart open(String part, long mostBytes) {
        ZipArchiveEntry entry = parts.get(key(part));
        if (entry == null) {
            throw damaged(file, "it lacks its part " + Texts.quote(part));
        }
        checkExpansion(file, "its part " + Texts.quote(part), entry.getSize(), mostBytes);
        if (entry.getGeneralPurposeBit().usesEncryption()) {
            throw unsupported("an encrypted ZIP file", "Have it saved without a password.");
        }
        try {
            InputStream content = zip.getInputStream(entry);
            return new XmlPart(
                    file,
                    entry,
                    entry.getSize() < LARGE_PART_BYTES
                            ? content
                            : ReadAheadInputStream.builder()
                                    .setInputStream(content)
                                    .setBufferSize(READ_AHEAD_BYTES)
                                    .get());
        } catch (IOException e) {
            throw damaged(file, Texts.describe(e));
        }
    }

    static TarucaException damaged(InputFile file, String reason) {
        return file.error(ErrorCode.INPUT_CORRUPT, "is a damaged workbook: " + reason + ".", "Have it sent again.");
    }

    static void checkExpansion(InputFile file, String what, long bytes, long mostBytes) {
        if (bytes > mostBytes) {
            throw tooLarge(file, what, mostBytes);
        }
        if (new ExpansionLimit(file.name()).isPast(file.size(), bytes)) {
            throw beyondLimit(file, "it " + ExpansionLimit.PAST_THE_RATIO);
        }
    }

    static TarucaException tooLarge(InputFile file, String what, long mostBytes) {
        return beyondLimit(file, what + " expands past the limit of " + (mostBytes >> 20) + " MB");
    }

    static TarucaException beyondLimit(InputFile file, String problem) {
        return file.error(
                ErrorCode.LIMIT_EXCEEDED,
                "is too large a workbook: " + problem + ".",
                "Have its rows sent in several smaller workbooks, or as delimited text.");
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
