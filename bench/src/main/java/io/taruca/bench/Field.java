package io.taruca.bench;

/** A column of generated rows, with its type as Taruca, Spark and DuckDB all spell it. */
record Field(String name, String type) {
    /** From "name type". */
    static Field of(String column) {
        String[] parts = column.split(" ", 2);
        return new Field(parts[0], parts[1]);
    }

    /** The type without its precision and scale. */
    String kind() {
        int bracket = type.indexOf('(');
        return bracket < 0 ? type : type.substring(0, bracket);
    }

    int precision() {
        return Integer.parseInt(type.substring(type.indexOf('(') + 1, type.indexOf(',')));
    }

    int scale() {
        return Integer.parseInt(type.substring(type.indexOf(',') + 1, type.indexOf(')')));
    }

    /** A line of a definition. */
    String key(String key, Object value) {
        return "column." + name + "." + key + " = " + value + "\n";
    }

    /** For DuckDB's SELECT. Times are read as UTC, which spares each a pass through ICU. */
    String selected(String value) {
        return (type.equals("timestamp") ? "make_timestamptz(epoch_us(" + value + "))" : "(" + value + ")::" + type)
                + " AS " + name;
    }
}
