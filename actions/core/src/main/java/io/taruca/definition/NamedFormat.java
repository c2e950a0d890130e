package io.taruca.definition;

import java.util.Arrays;
import java.util.Optional;

/** The values of {@code column.C.format} that are no pattern. */
public enum NamedFormat {
    EPOCH_SECONDS("epochSeconds"),
    EPOCH_MILLIS("epochMillis"),
    EXCEL_DAYS("excelDays"),
    OVERPUNCH("overpunch");

    private final String name;

    NamedFormat(String name) {
        this.name = name;
    }

    static Optional<NamedFormat> named(String text) {
        return Arrays.stream(values())
                .filter(format -> format.name.equalsIgnoreCase(text))
                .findFirst();
    }

    @Override
    public String toString() {
        return name;
    }
}
