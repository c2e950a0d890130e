package io.taruca.data;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import java.io.Serializable;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;

/** A column's type. Its text is the same in a definition, in Spark SQL and in Hive. */
public final class ColumnType implements Serializable {
    private static final long serialVersionUID = 1L;

    public static final ColumnType STRING = parse("string");
    public static final ColumnType INT = parse("int");
    public static final ColumnType BIGINT = parse("bigint");
    public static final ColumnType TIMESTAMP = parse("timestamp");
    public static final int MAX_LONG_DIGITS = 18;

    public enum Kind {
        STRING,
        BOOLEAN,
        TINYINT,
        SMALLINT,
        INT,
        BIGINT,
        FLOAT,
        DOUBLE,
        DECIMAL,
        DATE,
        TIMESTAMP
    }

    private final Kind kind;
    private final int precision;
    private final int scale;

    private ColumnType(Kind kind, int precision, int scale) {
        this.kind = kind;
        this.precision = precision;
        this.scale = scale;
    }

    @JsonCreator
    public static ColumnType parse(String text) {
        Matcher decimal = Pattern.compile("(?i)decimal\\s*\\(\\s*(\\d+)\\s*,\\s*(\\d+)\\s*\\)")
                .matcher(text);
        if (decimal.matches()) {
            int precision = Integer.parseInt(decimal.group(1));
            int scale = Integer.parseInt(decimal.group(2));
            Config.require(precision >= 1 && precision <= 38 && scale <= precision);
            return new ColumnType(Kind.DECIMAL, precision, scale);
        }
        Kind kind = Kind.valueOf(text.toUpperCase(Locale.ROOT));
        Config.require(kind != Kind.DECIMAL);
        return new ColumnType(kind, 0, 0);
    }

    public Kind kind() {
        return kind;
    }

    public int precision() {
        return precision;
    }

    public int scale() {
        return scale;
    }

    /** Whether a {@link Vector} holds it as bytes, and not as a number. */
    public boolean heldAsBytes() {
        return kind == Kind.STRING || precision > MAX_LONG_DIGITS;
    }

    public boolean numeric() {
        return kind != Kind.STRING && kind != Kind.BOOLEAN && !temporal();
    }

    public boolean temporal() {
        return kind == Kind.DATE || kind == Kind.TIMESTAMP;
    }

    public boolean floating() {
        return kind == Kind.FLOAT || kind == Kind.DOUBLE;
    }

    @JsonValue
    @Override
    public String toString() {
        return kind == Kind.DECIMAL ? "decimal(" + precision + "," + scale + ")" : Texts.lower(kind.name());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ColumnType && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return Objects.hash(kind, precision, scale);
    }
}
