package io.taruca.read;

import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.definition.Column;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.ValueParser;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The narrowest type that one column's values have left standing. Each is tried with the converter that a load will use. */
final class TypeGuess {
    private static final int FEW_VALUES = 1000;

    private static final int MOST_DECIMALS = 18;
    private static final List<Candidate> CANDIDATES = candidates();

    private final Conventions conventions;
    private final Set<String> values = new HashSet<>();
    private final Row row = new Row(1);
    private int place;
    private ValueParser parser;
    private Matcher admitted;
    private boolean nulls;
    private boolean changed;

    private static final class Candidate {
        final String declared;
        final ColumnType tried;

        /** The converter takes more spellings than should decide a type. */
        final Pattern admitted;

        Candidate(String declared, String tried, String admitted) {
            this.declared = declared;
            this.tried = ColumnType.parse(tried);
            this.admitted = Pattern.compile(admitted, Pattern.DOTALL);
        }
    }

    private static List<Candidate> candidates() {
        // A leading zero or plus, or an exponent without a point, marks a code and not a number.
        String number = "(?!-?0\\d|\\+\\d++$|\\d++[eE]\\d++$)";
        String time = "(?!\\d++$)|(19|20)\\d{6}$";
        List<Candidate> all = new ArrayList<>();
        all.add(new Candidate("boolean", "boolean", "(?i)(true|false)$"));
        all.add(new Candidate("date", "date", time));
        all.add(new Candidate("int", "int", "-?(0|[1-9]\\d*+)$"));
        all.add(new Candidate("bigint", "bigint", "-?(0|[1-9]\\d*+)$"));
        // Each is declared wider than it was tried, to leave room for later files.
        for (int scale = 2; scale <= MOST_DECIMALS; scale++) {
            if (scale <= 15) {
                all.add(new Candidate("decimal(18," + scale + ")", "decimal(15," + scale + ")", number));
            }
            all.add(new Candidate("decimal(38," + scale + ")", "decimal(" + (20 + scale) + "," + scale + ")", number));
        }
        all.add(new Candidate("double", "double", number + "(?!-?\\d{16,}$)"));
        all.add(new Candidate("timestamp", "timestamp", time));
        all.add(new Candidate("string", "string", ""));
        return all;
    }

    TypeGuess(Conventions conventions) {
        this.conventions = conventions;
        tryCandidate(0);
    }

    private void tryCandidate(int next) {
        place = next;
        parser = ValueParser.of(Column.plain(Field.of("c", CANDIDATES.get(place).tried)), ZoneOffset.UTC, conventions);
        admitted = CANDIDATES.get(place).admitted.matcher("");
    }

    void addNull() {
        nulls = true;
    }

    void add(String text) {
        if (values.size() <= FEW_VALUES) {
            values.add(text);
        }
        while (!isString() && !fits(text.trim())) {
            tryCandidate(place + 1);
            changed = true;
        }
    }

    private boolean isString() {
        return place == CANDIDATES.size() - 1;
    }

    private boolean fits(String text) {
        if (!admitted.reset(text).lookingAt()) {
            return false;
        }
        try {
            parser.parse(text, row, 0);
            return true;
        } catch (BadValue e) {
            return false;
        }
    }

    /** Whether the type has changed since the last call, so that the values before that have not been tried with it. */
    boolean needsAnotherPass() {
        boolean needed = changed && !isString();
        changed = false;
        return needed;
    }

    String type() {
        return values.isEmpty() ? "string" : CANDIDATES.get(place).declared;
    }

    /** The number of its values, if it could be a partition column. */
    Optional<Integer> fewValues() {
        return Optional.of(values.size())
                .filter(count -> !nulls && count <= FEW_VALUES && type().matches("string|date|int"));
    }
}
