package io.taruca.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes workbooks from pieces of XML, so that a test can spell a cell as any exporter does. */
public final class Xlsx {
    public static final String SHEET = "xl/worksheets/sheet1.xml";
    public static final String STRINGS = "xl/sharedStrings.xml";
    public static final String STYLES = "xl/styles.xml";

    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    private final Map<String, Supplier<Stream<String>>> parts = new LinkedHashMap<>();
    private final List<String> tabs = new ArrayList<>();
    private final List<Object> formats = new ArrayList<>(List.of(0));
    private final List<String> strings = new ArrayList<>();
    private String settings = "";

    /** A cell's XML. */
    public record Cell(String xml) {}

    public static Cell number(String stored) {
        return new Cell("<c><v>" + stored + "</v></c>");
    }

    public static Cell error(String code) {
        return new Cell("<c t='e'><f>1/0</f><v>" + code + "</v></c>");
    }

    /** {@code format} is the number of a built-in one, or a code. */
    public Cell number(String stored, Object format) {
        formats.add(format);
        return new Cell("<c s='" + (formats.size() - 1) + "'><v>" + stored + "</v></c>");
    }

    public Cell shared(String xml) {
        strings.add("<si>" + xml + "</si>");
        return new Cell("<c t='s'><v>" + (strings.size() - 1) + "</v></c>");
    }

    /** Each is a {@link Cell}, a number, a text, or null. */
    public static String row(Object... cells) {
        StringBuilder xml = new StringBuilder("<row>");
        for (Object cell : cells) {
            if (cell instanceof String text) {
                xml.append("<c t='inlineStr'><is><t>").append(escaped(text)).append("</t></is></c>");
            } else {
                xml.append(cell == null ? "<c/>" : cell instanceof Cell own ? own.xml : number(cell.toString()).xml);
            }
        }
        return xml.append("</row>").toString();
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace("'", "&apos;")
                .replace("\r", "&#13;");
    }

    public Xlsx sheet(String name, String... rows) {
        return sheet(name, "visible", () -> Stream.of(rows));
    }

    public Xlsx sheet(String name, String state, Supplier<Stream<String>> rows) {
        tabs.add("<sheet name='" + escaped(name) + "' state='" + state + "' r:id='s" + (tabs.size() + 1) + "'/>");
        return part(
                "xl/worksheets/sheet" + tabs.size() + ".xml",
                "<worksheet><sheetData>",
                rows,
                "</sheetData></worksheet>");
    }

    /** Elements of the workbook's own part. */
    public Xlsx settings(String xml) {
        settings = xml;
        return this;
    }

    /** Takes the place of the part that would be written. */
    public Xlsx part(String name, String start, Supplier<Stream<String>> pieces, String end) {
        parts.put(name, () -> Stream.concat(Stream.concat(Stream.of(start), pieces.get()), Stream.of(end)));
        return this;
    }

    public Xlsx part(String name, String xml) {
        return part(name, xml, Stream::empty, "");
    }

    private static String link(String id, String type, String target) {
        return "<Relationship Id='" + id + "' Type='" + LINKS + "/" + type + "' Target='" + target + "'/>";
    }

    public Path write(Path file) throws IOException {
        StringBuilder links =
                new StringBuilder(link("a", "styles", "styles.xml") + link("b", "sharedStrings", "/" + STRINGS));
        for (int i = 1; i <= tabs.size(); i++) {
            links.append(link("s" + i, "worksheet", "worksheets/sheet" + i + ".xml"));
        }
        StringBuilder codes = new StringBuilder();
        StringBuilder styles = new StringBuilder();
        for (int i = 0; i < formats.size(); i++) {
            if (formats.get(i) instanceof String code) {
                codes.append("<numFmt numFmtId='" + (164 + i) + "' formatCode='" + escaped(code) + "'/>");
            }
            styles.append("<xf numFmtId='" + (formats.get(i) instanceof Integer id ? id : 164 + i) + "'/>");
        }
        Map.of(
                        "_rels/.rels",
                        "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>",
                        "xl/_rels/workbook.xml.rels",
                        "<Relationships>" + links + "</Relationships>",
                        "xl/workbook.xml",
                        "<workbook xmlns:r='" + LINKS + "'>" + settings + "<sheets>" + String.join("", tabs)
                                + "</sheets></workbook>",
                        STYLES,
                        "<styleSheet><numFmts>" + codes
                                + "</numFmts><cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs>" + styles
                                + "</cellXfs></styleSheet>",
                        STRINGS,
                        "<sst>" + String.join("", strings) + "</sst>")
                .forEach((name, xml) -> parts.putIfAbsent(name, () -> Stream.of(xml)));
        return writeParts(file);
    }

    /** A ZIP file of only the parts that were given. */
    public Path writeParts(Path file) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
                Writer out = new OutputStreamWriter(zip, UTF_8)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (var part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                for (String piece : (Iterable<String>) part.getValue().get()::iterator) {
                    out.write(piece);
                }
                out.flush();
            }
        }
        return file;
    }
}
