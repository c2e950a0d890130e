package io.taruca.parse;

/** What a workbook's cell holds, which its text alone does not tell. */
public enum CellKind {
    /** Also a boolean. */
    TEXT,
    /** Spelt with a decimal point and no other mark. */
    NUMBER,
    /** A date, a time or both in ISO order, or a duration in hours, minutes and seconds. */
    TIME,
    /** A number with more digits before its point than Excel keeps. It is spelt with an exponent. */
    ROUNDED,
    /** A number that is formatted as a date, and is beyond Excel's calendar. */
    NO_DATE,
    ERROR,
    /** A formula whose result is not stored. */
    UNCALCULATED
}
