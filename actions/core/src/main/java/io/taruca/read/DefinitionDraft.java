package io.taruca.read;

import static java.util.Objects.requireNonNull;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.definition.DefinitionReader;
import io.taruca.definition.InputOptions;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import org.apache.commons.lang3.StringUtils;

/** A table definition guessed from a delimited file. */
public final class DefinitionDraft {
    private static final int LINES_COMPARED = 30;

    private final InputFile file;
    private final Map<String, String> stated = new TreeMap<>();
    private final InputOptions options;
    private final Log log;

    public DefinitionDraft(InputFile file, Config config, Log log) {
        this.file = file;
        this.log = log;
        this.options = InputOptions.read(config);
        config.withPrefix("input.").forEach((key, value) -> stated.put("input." + key, value));
        if (options.kind() != InputOptions.Kind.DELIMITED) {
            config.problem(Key.INPUT_FORMAT, "must be delimited for init");
        }
        config.check();
    }

    public String text() throws IOException {
        List<String> header = header();
        Map<String, String> sources = new LinkedHashMap<>();
        for (int i = 0; i < header.size(); i++) {
            String name = options.header() ? identifier(header.get(i), "c") : "c" + (i + 1);
            if (!options.header() || !Lines.blank(header.get(i))) {
                sources.put(
                        sources.containsKey(name) ? name + "_" + (i + 1) : name,
                        options.header() ? header.get(i).trim() : name);
            }
        }
        Map<String, String> keys = new TreeMap<>(stated);
        keys.put("columns", String.join(",", sources.keySet()));
        sources.forEach((name, source) -> keys.put(ColumnKey.SOURCE.of(name), source));
        return render(sources, observe(DefinitionReader.read(new Settings(Config.of(keys)))));
    }

    /** The first line that is as wide as most lines are, and mostly filled. */
    private List<String> header() {
        byte[] head = new TextBytes(file, options.charset()).head();
        Lines lines = new Lines(head);
        List<String> sample = new ArrayList<>();
        List<String> separators =
                options.separator().map(Collections::singletonList).orElse(Dialect.USUAL_SEPARATORS);
        for (String line = lines.next(); line != null && sample.size() < LINES_COMPARED; line = lines.next()) {
            Matcher separator = Dialect.SEPARATOR_LINE.matcher(line);
            if (separator.matches()) {
                separators = Collections.singletonList(separator.group(1));
            } else if (lines.count() > options.skipLines() && !Lines.blank(line)) {
                sample.add(line);
            }
        }
        List<String> best = Collections.emptyList();
        long bestScore = -1;
        for (String separator : separators) {
            List<List<String>> rows = new ArrayList<>();
            for (String line : sample) {
                rows.add(Dialect.of(options, separator, line).firstRecord(line));
            }
            long widest = rows.stream().mapToLong(HeaderSearch::filled).max().orElse(0);
            for (List<String> row : rows) {
                long score = rows.stream()
                                .filter(other -> other.size() == row.size())
                                .count()
                        * (row.size() - 1);
                if (score > bestScore && HeaderSearch.filled(row) * 3 > widest * 2) {
                    best = row;
                    bestScore = score;
                }
            }
        }
        if (best.isEmpty()) {
            throw file.error(ErrorCode.INPUT_EMPTY, "is empty.", "Give a file with a header and some rows.");
        }
        return best;
    }

    private static String identifier(String text, String prefix) {
        String ascii = StringUtils.stripAccents(Texts.lower(text))
                .replaceAll("[^a-z0-9]+", "_")
                .replaceAll("^_|_$", "");
        return Texts.shorten(ascii.matches("[a-z].*") ? ascii : prefix + ascii, 100)
                .replace(".", "");
    }

    /** Most types settle in the first chunk, and then one pass over the whole file confirms them. */
    private List<TypeGuess> observe(TableDefinition table) throws IOException {
        List<TypeGuess> columns = new ArrayList<>();
        for (long chunks : new long[] {1, Long.MAX_VALUE}) {
            do {
                observe(table, columns, chunks);
            } while (columns.stream().map(TypeGuess::needsAnotherPass).reduce(false, Boolean::logicalOr));
        }
        return columns;
    }

    private void observe(TableDefinition table, List<TypeGuess> columns, long chunks) throws IOException {
        try (TextSource source =
                new TextSource(file, table, columns.isEmpty() ? log : repeated -> {}, Source.CHUNK_BYTES)) {
            Conventions conventions = source.conventionsOfEveryColumn();
            while (columns.size() < table.columns().size()) {
                columns.add(new TypeGuess(conventions));
            }
            List<String> nullTexts = options.nullTexts();
            Source.Records records = new Source.Records() {
                @Override
                public void take(RawBatch batch) {
                    for (int i = 0; i < columns.size(); i++) {
                        for (int row = 0; row < batch.size(); row++) {
                            String field = batch.column(i).vector().string(row);
                            if (nullTexts.contains(field.trim())) {
                                columns.get(i).addNull();
                            } else {
                                columns.get(i).add(field);
                            }
                        }
                    }
                }

                @Override
                public void malformed(long line, String text, BadValue why) {
                    throw file.error(
                            why.code(), line, "the row " + Texts.value(text) + " " + why.reason() + ".", why.advice());
                }
            };
            long left = chunks;
            for (Source.Chunk chunk = source.next(); chunk != null && left-- > 0; chunk = source.next()) {
                chunk.read(records);
            }
        }
    }

    private String render(Map<String, String> sources, List<TypeGuess> observed) {
        List<String> names = new ArrayList<>(sources.keySet());
        StringBuilder text = new StringBuilder("# Guessed from " + Texts.oneLine(file.name())
                + ". Check the names and types, then choose the partitions.\n");
        text.append("database = default\nname = ")
                .append(identifier(file.name().replaceFirst("\\..*", ""), "t"))
                .append("\ntype = transaction\nformat = parquet\n");
        text.append("columns = ").append(String.join(", ", names)).append("\n\n");
        stated.forEach((key, value) -> text.append(line(key, value)));
        List<String> candidates = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            TypeGuess column = observed.get(i);
            if (options.header() && !name.equalsIgnoreCase(sources.get(name))) {
                text.append(line(ColumnKey.SOURCE.of(name), requireNonNull(sources.get(name))));
            }
            text.append(line(ColumnKey.TYPE.of(name), column.type()));
            column.fewValues().ifPresent(count -> candidates.add(name + " (" + count + ")"));
        }
        String example = candidates.isEmpty() ? names.get(0) : candidates.get(0).replaceFirst(" .*", "");
        text.append(
                "\n# A transaction table needs these three keys for each partition column; position 1 is the top folder.\n");
        if (!candidates.isEmpty()) {
            text.append("# Columns with no nulls and few values: ")
                    .append(String.join(", ", candidates))
                    .append("\n");
        }
        return text.append("# ")
                .append(line(ColumnKey.POSITION.of(example), "1"))
                .append("# With true, a load replaces the rows of each value that it holds. With false, it appends.\n")
                .append("# ")
                .append(line(ColumnKey.DROP_BEFORE_INSERT.of(example), "true"))
                .append("# With true, a load that holds two values is refused.\n")
                .append("# ")
                .append(line(ColumnKey.ONE_VALUE_PER_PROCESS.of(example), "false"))
                .toString();
    }

    private static String line(String key, String value) {
        return key + " = "
                + value.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "\n";
    }
}
