package io.taruca.bench;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Builds DuckDB's reading of an input. The dialect and the columns are stated, so no file is sampled. */
final class DuckQuery {
    static final String QUOTES = "quote = '\"', escape = '\"'";
    static final String NO_QUOTES = "quote = '', escape = ''";

    private DuckQuery() {}

    static String csv(List<Spelling> spellings, Path folder, String options) {
        return select(spellings, readCsv(folder, options, columns(spellings, Spelling::readAs)));
    }

    static String select(List<Spelling> spellings, String source) {
        return "SELECT " + spellings.stream().map(Spelling::selected).collect(joining(", ")) + " FROM " + source;
    }

    static String readCsv(Path folder, String options, String columns) {
        return "read_csv(%s, auto_detect = false, %s, columns = {%s})".formatted(files(folder), options, columns);
    }

    static String columns(List<Spelling> spellings, Function<Spelling, String> type) {
        return spellings.stream()
                .map(spelling -> "'" + spelling.field().name() + "': '" + type.apply(spelling) + "'")
                .collect(joining(", "));
    }

    static String files(Path folder) {
        return Duck.literal(folder + "/part*");
    }

    /** A table in {@code store=value} folders. */
    static String partitioned(Path table) {
        return "read_parquet(" + Duck.literal(table + "/*/*.parquet") + ", hive_partitioning = true)";
    }
}
