package io.taruca.read;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** An .xlsx file: its sheets, and the strings, styles and calendar that their cells share. */
final class Workbook implements Closeable {
    private static final int MOST_SHEETS_COMPARED = 20;
    private static final int BYTES_COMPARED = 64 << 10;

    static final long MOST_SHEET_BYTES = 4L << 30;

    private static final long MOST_STRING_BYTES = 1 << 30;
    private static final long MOST_STYLE_BYTES = 128 << 20;
    private static final long MOST_INDEX_BYTES = 16 << 20;
    private static final int MOST_LISTED = 12;

    private final InputFile file;
    private final WorkbookZip zip;
    private final List<Tab> tabs = new ArrayList<>();
    private SharedStrings strings = SharedStrings.NONE;
    private List<CellFormat> styles = Collections.emptyList();
    private CellTimes times = new CellTimes(false);
    private boolean awaitsCalculation;

    /** A worksheet as the workbook lists it. */
    private static final class Tab {
        final String name;
        final String part;
        final boolean hidden;

        Tab(String name, String part, boolean hidden) {
            this.name = name;
            this.part = part;
            this.hidden = hidden;
        }
    }

    /** A relationship: which part another refers to, and as what. */
    private static final class Link {
        final String type;
        final String part;

        Link(String type, String part) {
            this.type = type;
            this.part = part;
        }
    }

    Workbook(InputFile file) throws IOException {
        this.file = file;
        zip = new WorkbookZip(file);
        try {
            readParts();
        } catch (IOException | RuntimeException e) {
            zip.close();
            throw e;
        }
    }

    /** The rows with cells in about the first megabyte of the sheet that a load would read. */
    static List<SheetRow> firstRows(InputFile file, Optional<String> sheetName, Log log) throws IOException {
        try (Workbook workbook = new Workbook(file);
                Sheet sheet = workbook.sheet(sheetName, HeaderSearch::filled, log)) {
            return sheet.nextRows(TextBytes.HEAD_BYTES);
        }
    }

    private void readParts() throws IOException {
        String main = (zip.has("_rels/.rels") ? partOf("officeDocument", linksOf("")) : Optional.<String>empty())
                .filter(part -> !part.endsWith(".bin"))
                .orElseThrow(zip::otherKind);
        Map<String, Link> links;
        try (XmlPart xml = zip.open(main, MOST_INDEX_BYTES)) {
            if (!xml.nextElement() || !xml.is("workbook")) {
                throw zip.otherKind();
            }
            links = linksOf(main);
            readIndex(xml, links);
        }
        // Some writers list a part that they had no need to write. A cell that needs it is refused.
        Optional<String> part = partOf("styles", links).filter(zip::has);
        if (part.isPresent()) {
            try (XmlPart xml = zip.open(part.get(), MOST_STYLE_BYTES)) {
                styles = CellFormat.ofStyles(file, xml);
            }
        }
        part = partOf("sharedStrings", links).filter(zip::has);
        if (part.isPresent()) {
            try (XmlPart xml = zip.open(part.get(), MOST_STRING_BYTES)) {
                strings = SharedStrings.read(xml);
            }
        }
    }

    private void readIndex(XmlPart xml, Map<String, Link> links) {
        while (xml.nextChild(1)) {
            if (xml.is("workbookPr")) {
                times = new CellTimes(xml.flag("date1904"));
            } else if (xml.is("calcPr")) {
                awaitsCalculation = xml.flag("fullCalcOnLoad");
            } else if (xml.is("sheets")) {
                while (xml.nextChild(2)) {
                    addTab(xml, links);
                }
            }
        }
        xml.finish();
    }

    private void addTab(XmlPart xml, Map<String, Link> links) {
        boolean hidden = Texts.lower(xml.attribute("state")).endsWith("hidden");
        // An old macro module is listed as a hidden sheet that has no part.
        if (hidden && xml.attribute("id").isEmpty()) {
            return;
        }
        Link link = links.remove(xml.attribute("id"));
        if (link == null) {
            throw xml.damaged("lists a sheet that has no part of its own");
        }
        if (link.type.equals("worksheet")) {
            tabs.add(new Tab(xml.attribute("name"), link.part, hidden));
        }
    }

    /** By their ids. */
    private Map<String, Link> linksOf(String part) {
        String folder = FilenameUtils.getPath(part);
        Map<String, Link> links = new HashMap<>();
        try (XmlPart xml = zip.open(folder + "_rels/" + FilenameUtils.getName(part) + ".rels", MOST_INDEX_BYTES / 8)) {
            while (xml.nextElement()) {
                String target = xml.attribute("Target");
                String path = target.startsWith("/") ? target.substring(1) : folder + target;
                links.put(
                        xml.attribute("Id"),
                        new Link(
                                StringUtils.substringAfterLast(xml.attribute("Type"), "/"),
                                StringUtils.defaultString(FilenameUtils.normalize(path, true))));
            }
        }
        return links;
    }

    private static Optional<String> partOf(String type, Map<String, Link> links) {
        return links.values().stream()
                .filter(link -> link.type.equals(type))
                .map(link -> link.part)
                .findFirst();
    }

    /** The sheet of this name, or else the only visible one that has cells. Of several, the refusal names the one with the best header. */
    Sheet sheet(Optional<String> name, ToLongFunction<List<String>> asHeader, Log log) {
        return open(name.isPresent() ? named(name.get()) : onlyFilled(asHeader, log));
    }

    private Sheet open(Tab tab) {
        return new Sheet(file, zip.open(tab.part, MOST_SHEET_BYTES), this);
    }

    private Tab named(String name) {
        List<Tab> found = tabs.stream().filter(tab -> tab.name.equals(name)).collect(toList());
        if (found.isEmpty()) {
            found = tabs.stream()
                    .filter(tab -> tab.name.trim().equalsIgnoreCase(name.trim()))
                    .collect(toList());
        }
        if (found.size() != 1) {
            List<Tab> filled = filled();
            Tab nearest = Collections.min(filled, Comparator.comparingInt(tab -> Texts.distance(name, tab.name)));
            throw choose(
                    ErrorCode.INPUT_NOT_FOUND,
                    "has no sheet " + Texts.quote(name) + "; it has cells in",
                    filled,
                    nearest);
        }
        return found.get(0);
    }

    private Tab onlyFilled(ToLongFunction<List<String>> asHeader, Log log) {
        List<Tab> filled = filled();
        List<Tab> visible = filled.stream().filter(tab -> !tab.hidden).collect(toList());
        if (visible.size() != 1) {
            throw choose(
                    ErrorCode.INPUT_UNSUPPORTED,
                    visible.isEmpty() ? "has cells only in hidden sheets:" : "has cells in several sheets:",
                    filled,
                    best(visible.isEmpty() ? filled : visible, asHeader));
        }
        Tab only = visible.get(0);
        filled.remove(only);
        if (!filled.isEmpty()) {
            log.warn(file.name() + " also has cells in " + listed(filled) + "; left out. Set "
                    + Advice.setting(Key.INPUT_SHEET, only.name) + " if that is right.");
        }
        return only;
    }

    /** The name of the visible sheet with the widest first rows, if several have cells. */
    static Optional<String> widestOfSeveral(InputFile file) throws IOException {
        try (Workbook workbook = new Workbook(file)) {
            List<Tab> visible =
                    workbook.filled().stream().filter(tab -> !tab.hidden).collect(toList());
            return visible.size() > 1
                    ? Optional.of(workbook.best(visible, HeaderSearch::filled).name)
                    : Optional.empty();
        }
    }

    private Tab best(List<Tab> candidates, ToLongFunction<List<String>> asHeader) {
        Tab best = candidates.get(0);
        long most = 0;
        for (Tab tab : candidates.subList(0, Math.min(candidates.size(), MOST_SHEETS_COMPARED))) {
            try (Sheet sheet = open(tab)) {
                long score = sheet.nextRows(BYTES_COMPARED).stream()
                        .limit(HeaderSearch.MAX_TITLE_LINES)
                        .map(SheetRow::texts)
                        .mapToLong(asHeader)
                        .max()
                        .orElse(0);
                best = score > most ? tab : best;
                most = Math.max(most, score);
            }
        }
        return best;
    }

    private List<Tab> filled() {
        List<Tab> filled = new ArrayList<>();
        long searched = 0;
        for (Tab tab : tabs) {
            try (Sheet sheet = open(tab)) {
                if (sheet.next() != null) {
                    filled.add(tab);
                }
                searched += sheet.bytesRead();
            }
            if (searched > MOST_SHEET_BYTES) {
                throw WorkbookZip.tooLarge(file, "the XML of its empty rows", MOST_SHEET_BYTES);
            }
        }
        if (filled.isEmpty()) {
            throw file.empty();
        }
        return filled;
    }

    private TarucaException choose(ErrorCode code, String problem, List<Tab> filled, Tab advised) {
        return file.error(
                code,
                problem + " " + listed(filled) + ".",
                "Name the sheet to load, as in " + Advice.setting(Key.INPUT_SHEET, advised.name) + ".");
    }

    private static String listed(List<Tab> tabs) {
        return tabs.stream()
                        .limit(MOST_LISTED)
                        .map(tab -> Texts.quote(tab.name) + (tab.hidden ? " (hidden)" : ""))
                        .collect(joining(", "))
                + (tabs.size() > MOST_LISTED ? " and " + (tabs.size() - MOST_LISTED) + " more" : "");
    }

    SharedStrings strings() {
        return strings;
    }

    List<CellFormat> styles() {
        return styles;
    }

    CellTimes times() {
        return times;
    }

    /** Whether its writer asks that every formula be calculated when it is opened. */
    boolean awaitsCalculation() {
        return awaitsCalculation;
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
