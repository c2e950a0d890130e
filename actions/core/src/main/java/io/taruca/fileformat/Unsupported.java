package io.taruca.fileformat;

/** Something in a sound file that cannot be read exactly. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unsupported(String problem) {
        super(problem);
    }

    static Unsupported type(String field, Object type) {
        return new Unsupported(field + " is of the type " + type + ", which no column can hold");
    }
}
