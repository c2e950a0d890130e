package io.taruca.read;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;

/**
 * Walks through the elements of one part of a workbook, in bounded memory. It goes by local names, which are the same
 * in strict and transitional workbooks.
 */
final class XmlPart implements AutoCloseable {
    /** Of one text, tag or comment. */
    static final int MOST_TOKEN_BYTES = 1 << 20;

    private static final int MOST_DEPTH = 100;
    private static final int MOST_NAME_LETTERS = 1 << 16;
    private static final int BUFFER_BYTES = 64 << 10;

    private final InputFile file;
    private final ZipArchiveEntry entry;
    private final Checked in;
    private final XMLStreamReader2 reader;
    private final Set<String> names = new HashSet<>();
    private final String[] recentNames = new String[256];
    private int nameLetters;
    private int depth;
    private long tokenStart;

    XmlPart(InputFile file, ZipArchiveEntry entry, InputStream content) {
        this.file = file;
        this.entry = entry;
        in = new Checked(content);
        // Not looked up, since the class path of a cluster has other parsers.
        InputFactoryImpl factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        try {
            reader = (XMLStreamReader2) factory.createXMLStreamReader(new BufferedInputStream(in, BUFFER_BYTES));
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Holds the bytes to the size and the checksum that the ZIP file states. */
    private final class Checked extends CheckedInputStream {
        long count;

        Checked(InputStream content) {
            super(content, new CRC32());
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            if (count - tokenStart > MOST_TOKEN_BYTES) {
                throw textTooLong();
            }
            int read = super.read(buffer, offset, length);
            count += Math.max(read, 0);
            if (count > entry.getSize() || (read < 0 && getChecksum().getValue() != entry.getCrc())) {
                throw damaged("does not match its size and checksum");
            }
            return read;
        }
    }

    private int next() {
        tokenStart = in.count;
        int event;
        try {
            event = reader.next();
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
        if (event == XMLStreamConstants.START_ELEMENT) {
            enter();
        } else if (event == XMLStreamConstants.END_ELEMENT || event == XMLStreamConstants.END_DOCUMENT) {
            depth--;
        } else if (event == XMLStreamConstants.PROCESSING_INSTRUCTION) {
            count(reader.getPITarget());
        } else if (event == XMLStreamConstants.DTD || event == XMLStreamConstants.ENTITY_REFERENCE) {
            throw damaged("has a document type or an entity, which no workbook may have");
        }
        return event;
    }

    private void enter() {
        if (++depth > MOST_DEPTH) {
            throw WorkbookZip.beyondLimit(file, "its XML is nested over " + MOST_DEPTH + " deep");
        }
        count(reader.getLocalName());
        for (int i = reader.getAttributeCount() - 1; i >= 0; i--) {
            count(reader.getAttributeLocalName(i));
        }
        for (int i = reader.getNamespaceCount() - 1; i >= 0; i--) {
            count(reader.getNamespacePrefix(i) + reader.getNamespaceURI(i));
        }
    }

    /** The parser keeps every name that it meets. */
    private void count(String name) {
        int slot = name.hashCode() & (recentNames.length - 1);
        if (!name.equals(recentNames[slot])) {
            recentNames[slot] = name;
            nameLetters += names.add(name) ? name.length() : 0;
            if (nameLetters > MOST_NAME_LETTERS) {
                throw WorkbookZip.beyondLimit(file, "its XML has too many different names");
            }
        }
    }

    /** Of the element that has just begun: 1 for the root. */
    int depth() {
        return depth;
    }

    /** Goes to the next child of the open element at depth {@code parent}. False if that element ends instead. */
    boolean nextChild(int parent) {
        while (depth >= parent) {
            if (next() == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
                return true;
            }
        }
        return false;
    }

    /** Goes to the next element at any depth. False at the end of the part, which has then passed its checksum. */
    boolean nextElement() {
        while (depth >= 0) {
            if (next() == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
        }
        return false;
    }

    /** Reads on to the end, for the sake of the checksum. */
    void finish() {
        while (depth >= 0) {
            next();
        }
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** Empty if the element lacks it. */
    String attribute(String name) {
        for (int i = 0; i < attributes(); i++) {
            if (attributeName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return "";
    }

    boolean flag(String name) {
        return attribute(name).trim().matches("1|(?i)true");
    }

    int attributes() {
        return reader.getAttributeCount();
    }

    String attributeName(int index) {
        return reader.getAttributeLocalName(index);
    }

    /** Gives {@code decoder} an attribute's value, without making a string of it. */
    void decode(int index, TypedValueDecoder decoder) {
        try {
            reader.getAttributeAs(index, decoder);
        } catch (XMLStreamException e) {
            throw malformed(e);
        }
    }

    /** Appends the text of the element that has just begun. */
    void text(CellText to) {
        for (int own = depth; depth >= own; ) {
            int event = next();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                to.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
                if (to.length() > MOST_TOKEN_BYTES) {
                    throw textTooLong();
                }
            }
        }
    }

    /** Appends the string that has just begun: its text or its runs, without their phonetic readings. */
    void richText(CellText to) {
        for (int own = depth; nextChild(own); ) {
            if (is("r")) {
                richText(to);
            } else if (is("t")) {
                int start = to.length();
                text(to);
                to.unescapeFrom(start);
            }
        }
    }

    private TarucaException textTooLong() {
        return WorkbookZip.tooLarge(file, "a cell or a tag in " + Texts.quote(entry.getName()), MOST_TOKEN_BYTES);
    }

    private RuntimeException malformed(XMLStreamException cause) {
        UncheckedIOException ofTheDisk = ExceptionUtils.throwableOfType(cause, UncheckedIOException.class);
        return ofTheDisk != null
                ? ofTheDisk
                : damaged("cannot be read (" + Texts.confidential(Texts.describe(cause)) + ")");
    }

    TarucaException damaged(String problem) {
        return WorkbookZip.damaged(file, "its part " + Texts.quote(entry.getName()) + " " + problem);
    }

    long bytesRead() {
        return in.count;
    }

    /** The share of the part that has been read, from 0 to 1. */
    double progress() {
        return (double) in.count / Math.max(1, entry.getSize());
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(in);
    }
}
