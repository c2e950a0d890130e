package io.taruca.parse;

import io.taruca.definition.Column;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/**
 * How one file spells dates and numbers. The first value in its head that can be read only one way settles each
 * question. The head is searched when a value first raises the question.
 */
public final class Conventions {
    enum DayOrder {
        DAY_FIRST,
        MONTH_FIRST,
        OPEN
    }

    enum Mark {
        POINT,
        COMMA,
        OPEN
    }

    /** The values in the head of a file. */
    public interface Head {
        /** The first answer that {@code evidence} gives to a value of a column that {@code wanted} accepts. */
        <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence);
    }

    private final @Nullable Head head;
    private final boolean commaSeparated;
    private final boolean markStated;
    private volatile @Nullable DayOrder dayOrder;
    private volatile @Nullable Mark mark;

    public Conventions(@Nullable Head head, Optional<Character> statedMark, Optional<Character> separator) {
        this.head = head;
        this.commaSeparated = separator.equals(Optional.of(','));
        this.markStated = head != null && statedMark.isPresent();
        this.mark = statedMark
                .map(stated -> stated == ',' ? Mark.COMMA : Mark.POINT)
                .orElse(null);
    }

    /** Of definitions and typed files: a decimal point, and no order of day and month. */
    public static Conventions standard() {
        return new Conventions(null, Optional.of('.'), Optional.empty());
    }

    /** Of a file whose columns' types are not yet known, so that any of them may give an answer. */
    public Conventions ofEveryColumn() {
        Head everyColumn = new Head() {
            @Override
            public <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
                return Conventions.this.search(column -> true, evidence);
            }
        };
        return head == null
                ? this
                : new Conventions(
                        everyColumn,
                        Optional.of(mark == Mark.COMMA ? ',' : '.').filter(unused -> markStated),
                        Optional.of(',').filter(unused -> commaSeparated));
    }

    DayOrder dayOrder() {
        DayOrder known = dayOrder;
        if (known == null) {
            known = search(
                            column ->
                                    column.type().temporal() && !column.format().isPresent(),
                            FreeTimes::evidence)
                    .orElse(DayOrder.OPEN);
            dayOrder = known;
        }
        return known;
    }

    Mark mark() {
        Mark known = mark;
        if (known == null) {
            known = search(Conventions::writesMark, NumberText::evidence).orElse(Mark.OPEN);
            mark = known;
        }
        return known;
    }

    private static boolean writesMark(Column column) {
        return column.type().numeric()
                ? !column.impliedDecimals().isPresent()
                : column.namedFormat().isPresent();
    }

    /** Whether the mark is a setting's, so that another setting would change it. */
    boolean markStated() {
        return markStated;
    }

    /** Whether the text is a supplier's, and not a definition's or the exact spelling of a typed value. */
    boolean ofAFile() {
        return head != null;
    }

    /** Those who write decimal commas do not separate fields with commas. */
    boolean commaSeparated() {
        return commaSeparated;
    }

    private <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
        return head == null ? Optional.empty() : head.search(wanted, evidence);
    }
}
