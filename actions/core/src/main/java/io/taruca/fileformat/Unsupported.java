package io.taruca.fileformat;

import io.taruca.common.Texts;

/** Something in a sound file that cannot be read exactly. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String advice;

    /** Of one field's values. */
    Unsupported(String problem) {
        this(problem, "Have the file written again with that field as text, or leave the column out of the table.");
    }

    Unsupported(String problem, String advice) {
        super(problem);
        this.advice = advice;
    }

    static Unsupported type(String field, Object type) {
        return new Unsupported(field + " is of the type " + type + ", which no column can hold");
    }

    static Unsupported encrypted(String field) {
        return new Unsupported(
                field + " is encrypted",
                "Have the file written again without encryption, or leave the column out of the table.");
    }

    static Unsupported codec(String codec, String format) {
        return new Unsupported(
                "it is compressed with " + Texts.shorten(codec, 40) + ", which Taruca does not read in " + format,
                "Have the file written again with snappy or zstd.");
    }

    public String advice() {
        return advice;
    }
}
