package io.taruca.draft;

import io.taruca.data.ColumnType;
import io.taruca.read.Sketch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A type that a column may turn out to have. */
final class Candidate {
    static final Candidate STRING = new Candidate("string", "string", "", null);

    private static final int MOST_DECIMALS = 18;
    private static final List<String> LANGUAGES = Arrays.asList("es", "pt", "fr", "de", "it", "nl");

    /** A leading zero or plus, an exponent without a point, and a whole number in brackets or before a plus mark codes. */
    private static final String NUMBER = "(?!-?0\\d|\\+\\d++$|\\d++[eE]\\d++$|\\(\\d++\\)$|\\d++\\+$)";

    private static final String WHOLE = "-?(0|[1-9]\\d*+)$";
    private static final String TIME = "(?!\\d++$)|(19|20)\\d{6}$";

    final ColumnType declared;
    final ColumnType tried;

    /** The parser takes more spellings than should decide a type. */
    final Pattern admitted;

    /** That of its month names, unless it is the stated one. */
    final @Nullable String language;

    private Candidate(String declared, String tried, String admitted, @Nullable String language) {
        this.declared = ColumnType.parse(declared);
        this.tried = ColumnType.parse(tried);
        this.admitted = Pattern.compile(admitted, Pattern.DOTALL);
        this.language = language;
    }

    private static Candidate of(String type, String admitted) {
        return new Candidate(type, type, admitted, null);
    }

    /** From the narrowest to a string. */
    static List<Candidate> of(Sketch.SketchField field, boolean languageIsOpen) {
        List<Candidate> all = new ArrayList<>();
        if (field.type().isPresent()) {
            all.add(of(field.type().get().toString(), ""));
        } else if (field.text()) {
            all.add(of("date", TIME));
        } else {
            all.addAll(Arrays.asList(
                    of("boolean", "(?i)(true|false)$"), of("date", TIME), of("int", WHOLE), of("bigint", WHOLE)));
            // Each is declared wider than it was tried, to leave room for later files.
            for (int scale = 2; scale <= MOST_DECIMALS; scale++) {
                if (scale <= 15) {
                    all.add(new Candidate("decimal(18," + scale + ")", "decimal(15," + scale + ")", NUMBER, null));
                }
                all.add(new Candidate(
                        "decimal(38," + scale + ")", "decimal(" + (20 + scale) + "," + scale + ")", NUMBER, null));
            }
            all.add(of("double", NUMBER + "(?!-?\\d{16,}$)"));
        }
        if (!field.type().isPresent()) {
            all.add(of("timestamp", TIME));
            for (String language : languageIsOpen ? LANGUAGES : Collections.<String>emptyList()) {
                all.add(new Candidate("date", "date", TIME, language));
                all.add(new Candidate("timestamp", "timestamp", TIME, language));
            }
        }
        all.add(STRING);
        return all;
    }
}
