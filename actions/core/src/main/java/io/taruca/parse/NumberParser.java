package io.taruca.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Bytes;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.parse.Conventions.Mark;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers in any spelling, and the reason why one is refused. {@link PlainNumbers} takes the usual ones first. */
final class NumberParser implements ValueParser {
    private static final int MAX_DIGITS = 38;

    /** From so many digits on, spreadsheets and printf round a number when they give it an exponent. */
    private static final int ROUNDED_IN_TEXT = 7;

    /** From so many on, a double that a typed file holds may be rounded. */
    private static final int ROUNDED_IN_A_DOUBLE = 16;

    private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|([+-]?)inf(inity)?");

    private final Column column;
    private final ColumnType type;
    private final Conventions conventions;
    private final PlainNumbers plain;

    NumberParser(Column column, Conventions conventions) {
        this.column = column;
        this.type = column.type();
        this.conventions = conventions;
        plain = new PlainNumbers(type, conventions);
    }

    @Override
    public void parse(String text, Row row, int index) throws BadValue {
        byte[] bytes = text.getBytes(UTF_8);
        if (!plain.parse(Bytes.of(bytes), 0, bytes.length, row.target(index), row.index())) {
            parseAny(text.trim(), row, index);
        }
    }

    @Override
    public int convertUsual(RawValues raw, int from, int size, Vector to) {
        return raw.form() == RawValues.Form.TEXT
                ? plain.parseAll(raw.vector(), from, size, to)
                : plain.takeAll(raw, from, size, to);
    }

    private void parseAny(String text, Row row, int index) throws BadValue {
        if (!type.floating()) {
            storeExact(read(text), row, index);
            return;
        }
        Matcher special = NOT_FINITE.matcher(text);
        if (special.matches()) {
            double infinity = "-".equals(special.group(1)) ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            row.setDouble(index, special.group(1) == null ? Double.NaN : infinity);
        } else {
            row.setDouble(
                    index,
                    Math.copySign(nearest(read(text)), text.startsWith("-") || text.startsWith("\u2212") ? -1.0 : 1.0));
        }
    }

    private BigDecimal read(String text) throws BadValue {
        Optional<BigDecimal> withPoint = NumberText.read(text, Mark.POINT);
        Optional<BigDecimal> withComma = NumberText.read(text, Mark.COMMA);
        if (!withPoint.isPresent() && !withComma.isPresent()) {
            throw BadValue.notA(column);
        }
        if (withPoint.equals(withComma)) {
            return withPoint.get();
        }
        String advice = "Set " + Key.INPUT_DECIMAL_SEPARATOR + " to . or , as the supplier means it.";
        Mark mark = conventions.mark();
        if (mark != Mark.OPEN) {
            return (mark == Mark.POINT ? withPoint : withComma)
                    .orElseThrow(() -> new BadValue(
                            ErrorCode.VALUE_INVALID,
                            "is not a number in a file whose decimal mark is a " + Texts.lower(mark.name()),
                            "Correct the file. " + advice));
        }
        if (withPoint.isPresent() != withComma.isPresent()) {
            return withPoint.isPresent() ? withPoint.get() : withComma.get();
        }
        if (conventions.commaSeparated() && text.indexOf(',') < 0 && (type.floating() || type.scale() >= 3)) {
            return withPoint.get();
        }
        throw new BadValue(
                ErrorCode.VALUE_AMBIGUOUS,
                "may be " + Texts.confidential(withPoint.get() + " or " + withComma.get())
                        + ", and the head of the file does not settle its decimal mark",
                advice);
    }

    private void storeExact(BigDecimal written, Row row, int index) throws BadValue {
        BigDecimal value = written.signum() == 0 ? BigDecimal.ZERO : written.stripTrailingZeros();
        if (value.scale() > type.scale()) {
            throw BadValue.beyond(ErrorCode.VALUE_TOO_PRECISE, "has more decimals than fit in", column);
        }
        // Tested before scaling, which would spell out an exponent of any size.
        int allowed = type.kind() == ColumnType.Kind.DECIMAL ? type.precision() - type.scale() : MAX_DIGITS;
        if (value.signum() == 0 || value.precision() - value.scale() <= allowed) {
            BigInteger unscaled =
                    value.setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue();
            if (type.heldAsBytes() || (unscaled.bitLength() < Long.SIZE && plain.inRange(unscaled.longValue()))) {
                checkNoDigitIsInvented(written);
                row.setUnscaled(index, type, unscaled);
                return;
            }
        }
        throw BadValue.beyond(ErrorCode.VALUE_OUT_OF_RANGE, "does not fit in", column);
    }

    private void checkNoDigitIsInvented(BigDecimal written) throws BadValue {
        int digits = written.precision() - written.scale();
        if (written.scale() < 0
                && written.signum() != 0
                && digits >= (conventions.ofAFile() ? ROUNDED_IN_TEXT : ROUNDED_IN_A_DOUBLE)) {
            throw new BadValue(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "has an exponent in the place of its last digits, which a spreadsheet may have rounded away",
                    "Have the file written with all its digits, or set " + ColumnKey.TYPE.of(column.name())
                            + " = double if the value is approximate.");
        }
    }

    /** The nearest float or double, provided that it agrees with the text down to the last digit that counts. */
    private double nearest(BigDecimal written) throws BadValue {
        boolean single = type.kind() == ColumnType.Kind.FLOAT;
        double value = single ? Float.parseFloat(written.toString()) : Double.parseDouble(written.toString());
        if (Double.isInfinite(value) || (value == 0 && written.signum() != 0)) {
            throw BadValue.beyond(ErrorCode.VALUE_OUT_OF_RANGE, "does not fit in", column);
        }
        BigDecimal stripped = written.stripTrailingZeros();
        boolean printedDouble = !single && stripped.scale() > 0 && stripped.precision() <= PlainNumbers.DOUBLE_DIGITS;
        boolean shortest =
                new BigDecimal(single ? Float.toString((float) value) : Double.toString(value)).compareTo(written) == 0;
        if (!printedDouble
                && !shortest
                && new BigDecimal(value).subtract(written).abs().compareTo(stripped.ulp()) >= 0) {
            throw BadValue.beyond(ErrorCode.VALUE_TOO_PRECISE, "has more digits than fit in", column);
        }
        return value;
    }
}
