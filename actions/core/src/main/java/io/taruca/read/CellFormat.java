package io.taruca.read;

import io.taruca.common.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** What a cell's number format says of its value: whether it is a time, and how many leading zeros it shows. */
final class CellFormat {
    static final CellFormat GENERAL = new CellFormat(Shows.NUMBER, 1);

    /** Excel allows 65,490 styles, with formats of up to 255 letters. */
    private static final int MOST_STYLES = 1 << 20;

    private static final int MOST_FORMATS = 1 << 16;
    private static final int MOST_LETTERS = 1024;
    private static final int MOST_ZEROS = 64;

    /** Literal text, padding, colours, conditions and locales. */
    private static final Pattern DECORATION =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!(?:h+|m+|s+)])[^\\]]*]|general|am/pm|a/p");

    private static final Pattern SECOND_FRACTION = Pattern.compile("(?<=s]?)[.,]0+");

    enum Shows {
        NUMBER,
        DATE,
        DATE_AND_TIME,
        TIME,
        DURATION
    }

    final Shows shows;

    /** The fewest digits before the point. */
    final int digits;

    private CellFormat(Shows shows, int digits) {
        this.shows = shows;
        this.digits = digits;
    }

    /** The format of each of a workbook's cell styles. */
    static List<CellFormat> ofStyles(InputFile file, XmlPart xml) {
        Map<Integer, CellFormat> custom = new HashMap<>();
        List<CellFormat> styles = new ArrayList<>();
        xml.nextElement();
        while (xml.nextChild(1)) {
            boolean formats = xml.is("numFmts");
            boolean cells = xml.is("cellXfs");
            while (xml.nextChild(2)) {
                int id = NumberUtils.toInt(xml.attribute("numFmtId").trim());
                if (formats) {
                    custom.put(id, of(StringUtils.left(xml.attribute("formatCode"), MOST_LETTERS)));
                } else if (cells) {
                    styles.add(custom.containsKey(id) ? custom.get(id) : builtIn(id));
                }
                if (styles.size() > MOST_STYLES || custom.size() > MOST_FORMATS) {
                    throw WorkbookZip.beyondLimit(file, "it has more styles than Excel allows");
                }
            }
        }
        xml.finish();
        return styles;
    }

    /** ECMA-376 part 1, 18.8.30. From 27 to 36 and from 50 on they are East Asian and Thai. */
    private static CellFormat builtIn(int id) {
        if (id == 46 || id == 79) {
            return new CellFormat(Shows.DURATION, 1);
        }
        if (id == 22 || id == 77) {
            return new CellFormat(Shows.DATE_AND_TIME, 1);
        }
        if ((id >= 18 && id <= 21)
                || (id >= 32 && id <= 35)
                || id == 45
                || id == 47
                || id == 55
                || id == 56
                || (id >= 75 && id <= 80)) {
            return new CellFormat(Shows.TIME, 1);
        }
        boolean date =
                (id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
        return date ? new CellFormat(Shows.DATE, 1) : GENERAL;
    }

    static CellFormat of(String code) {
        String bare = DECORATION.matcher(Texts.lower(code)).replaceAll("");
        for (String section : SECOND_FRACTION.matcher(bare).replaceAll("").split(";", -1)) {
            if (StringUtils.containsAny(section, "0#?@")) {
                // A percentage, a fraction, an exponent and thousands show the digits of another number.
                boolean scaled =
                        StringUtils.containsAny(section, "%", "/", "e+", "e-") || section.matches(".*,[^0#?]*");
                int zeros = StringUtils.countMatches(StringUtils.substringBefore(section, "."), '0');
                return scaled || zeros < 2 ? GENERAL : new CellFormat(Shows.NUMBER, Math.min(zeros, MOST_ZEROS));
            }
            if (StringUtils.containsAny(section, "ymdhs")) {
                return new CellFormat(timeIn(section), 1);
            }
        }
        return GENERAL;
    }

    private static Shows timeIn(String section) {
        if (section.contains("[")) {
            return Shows.DURATION;
        }
        if (!StringUtils.containsAny(section, "hs")) {
            return Shows.DATE;
        }
        return StringUtils.containsAny(section, "y", "d", "mmm") ? Shows.DATE_AND_TIME : Shows.TIME;
    }
}
