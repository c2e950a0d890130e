package io.taruca.parse;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Key;
import io.taruca.definition.Column;
import io.taruca.parse.Conventions.Mark;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Supplier;

/** The exact number that a text means in one file, whatever type will hold it. */
final class NumberReader {
    /** From so many digits on, spreadsheets and printf round a number when they give it an exponent. */
    private static final int ROUNDED_IN_TEXT = 7;

    /** From so many on, a double that a typed file holds may be rounded. */
    private static final int ROUNDED_IN_A_DOUBLE = 16;

    private final Column column;
    private final Conventions conventions;

    NumberReader(Column column, Conventions conventions) {
        this.column = column;
        this.conventions = conventions;
    }

    BigDecimal read(String text) throws BadValue {
        Optional<BigDecimal> withPoint = NumberText.read(text, Mark.POINT);
        Optional<BigDecimal> withComma = NumberText.read(text, Mark.COMMA);
        if (!withPoint.isPresent() && !withComma.isPresent()) {
            throw BadValue.notA(column);
        }
        int implied = column.impliedDecimals().orElse(0);
        if (implied > 0 && text.chars().anyMatch(letter -> ".,eE".indexOf(letter) >= 0)) {
            throw new BadValue(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "has a point, comma or exponent of its own, so its " + implied
                            + " implied decimals may or may not apply",
                    "If the file writes the point in all its values, set "
                            + Advice.setting(ColumnKey.IMPLIED_DECIMALS.of(column.name()), 0)
                            + ". Otherwise correct the file.");
        }
        return withPoint.equals(withComma)
                ? withPoint.get().scaleByPowerOfTen(-implied)
                : choose(text, withPoint, withComma);
    }

    private BigDecimal choose(String text, Optional<BigDecimal> withPoint, Optional<BigDecimal> withComma)
            throws BadValue {
        Mark mark = conventions.mark();
        if (mark != Mark.OPEN) {
            return (mark == Mark.POINT ? withPoint : withComma).orElseThrow(() -> otherMark(mark));
        }
        if (withPoint.isPresent() != withComma.isPresent()) {
            return withPoint.isPresent() ? withPoint.get() : withComma.get();
        }
        if (conventions.commaSeparated()
                && text.indexOf(',') < 0
                && (column.type().floating() || column.type().scale() >= 3)) {
            return withPoint.get();
        }
        throw new BadValue(
                ErrorCode.VALUE_AMBIGUOUS,
                "may be " + Texts.confidential(withPoint.get() + " or " + withComma.get())
                        + ", and the head of the file does not settle its decimal mark",
                "Set " + Advice.setting(Key.INPUT_DECIMAL_SEPARATOR, '.') + " for the first, or "
                        + Advice.setting(Key.INPUT_DECIMAL_SEPARATOR, ',') + " for the second.");
    }

    private BadValue otherMark(Mark mark) {
        String name = Texts.lower(mark.name());
        return new BadValue(
                ErrorCode.VALUE_INVALID,
                "is not a number in a file whose decimal mark is a " + name,
                conventions.markStated()
                        ? "If all its numbers are written so, set "
                                + Advice.setting(Key.INPUT_DECIMAL_SEPARATOR, mark == Mark.POINT ? ',' : '.')
                                + ". Otherwise correct the file."
                        : "Have all its numbers written with a decimal " + name + ".");
    }

    void checkNoDigitIsInvented(BigDecimal written, Supplier<String> otherCure) throws BadValue {
        int digits = written.precision() - written.scale();
        if (written.scale() < 0
                && written.signum() != 0
                && digits >= (conventions.ofAFile() ? ROUNDED_IN_TEXT : ROUNDED_IN_A_DOUBLE)) {
            throw new BadValue(
                    ErrorCode.VALUE_AMBIGUOUS,
                    "has an exponent in the place of its last digits, which a spreadsheet may have rounded away",
                    () -> "Have the file written with all its digits." + otherCure.get());
        }
    }
}
