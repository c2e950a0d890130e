package io.taruca.bench;

import io.taruca.bench.Export.Unfit;

/** Pads the values of fixed-width and spooled files, which have no quotes. */
final class Padded {
    private Padded() {}

    static void append(StringBuilder line, String value, int width, boolean toTheRight) throws Unfit {
        if (value.contains("\n") || value.startsWith(" ") || value.endsWith(" ")) {
            throw new Unfit("a value has a line break or outer spaces");
        }
        String spaces = " ".repeat(width - FormRows.characters(value));
        line.append(toTheRight ? spaces : value).append(toTheRight ? value : spaces);
    }
}
