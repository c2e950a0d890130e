package io.taruca.definition;

import java.math.RoundingMode;

/** The values of {@code column.C.round}. */
public enum Rounding {
    DOWN("down", RoundingMode.DOWN),
    HALF_UP("halfUp", RoundingMode.HALF_UP);

    private final String name;
    private final RoundingMode mode;

    Rounding(String name, RoundingMode mode) {
        this.name = name;
        this.mode = mode;
    }

    public RoundingMode mode() {
        return mode;
    }

    @Override
    public String toString() {
        return name;
    }
}
