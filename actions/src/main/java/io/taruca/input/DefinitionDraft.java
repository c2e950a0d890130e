package io.taruca.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.table.Column;
import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.InputOptions;
import io.taruca.table.Row;
import io.taruca.table.Table;
import io.taruca.table.TableReader;
import io.taruca.value.BadValue;
import io.taruca.value.Conventions;
import io.taruca.value.ValueParser;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A table definition guessed from a delimited file. Each type is tried with the converter that a load will use. */
public final class DefinitionDraft {
    private static final int FEW_VALUES = 1000;
    private static final int LINES_COMPARED = 30;
    /** A leading zero or plus, or an exponent without a point, marks a code and not a number. */
    private static final Pattern CODE = Pattern.compile("-?0\\d.*|\\+\\d+|\\d+[eE]\\d+");

    private static final List<String> TYPES =
            Arrays.asList("boolean", "date", "int", "bigint", "decimal(38,18)", "double", "timestamp");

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
        return render(sources, observe(TableReader.read(new Settings(Config.of(keys)))));
    }

    /** The first line that is as wide as most lines are, and mostly filled. */
    private List<String> header() throws IOException {
        String head = TextSource.head(file, options.charset());
        Lines lines = new Lines(head);
        List<String> sample = new ArrayList<>();
        List<Character> separators =
                options.separator().map(Collections::singletonList).orElse(Dialect.USUAL_SEPARATORS);
        for (String line = lines.next(); line != null && sample.size() < LINES_COMPARED; line = lines.next()) {
            Matcher separator = Dialect.SEPARATOR_LINE.matcher(line);
            if (separator.matches()) {
                separators = Collections.singletonList(separator.group(1).charAt(0));
            } else if (lines.count() > options.skipLines() && !Lines.blank(line)) {
                sample.add(line);
            }
        }
        List<String> best = Collections.emptyList();
        long bestScore = -1;
        for (char separator : separators) {
            List<List<String>> rows = new ArrayList<>();
            for (String line : sample) {
                rows.add(new Dialect(separator, options.quote(), line).firstRecord(line.toCharArray(), 0));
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

    /** What one column's values have turned out to be so far. */
    private static final class Observed {
        final Map<String, ValueParser> types = new LinkedHashMap<>();
        final Set<String> values = new HashSet<>();
        final Row row = new Row(1);
        int scale;
        int wholeDigits;
        boolean nulls;

        Observed(Conventions conventions) {
            TYPES.forEach(type -> types.put(
                    type,
                    ValueParser.of(Column.plain(Field.of("c", ColumnType.parse(type))), ZoneOffset.UTC, conventions)));
        }

        void add(String text) {
            if (values.size() <= FEW_VALUES) {
                values.add(text);
            }
            types.entrySet().removeIf(type -> !fits(type.getKey(), type.getValue(), text.trim()));
        }

        private boolean fits(String name, ValueParser parser, String text) {
            ColumnType type = ColumnType.parse(name);
            if ((type.numeric() && CODE.matcher(text).matches())
                    || (name.equals("boolean") && !text.matches("(?i)true|false"))
                    || (type.temporal() && text.matches("\\d+") && !text.matches("(19|20)\\d{6}"))
                    || (name.endsWith("int") && !text.matches("-?\\d+"))
                    || (name.equals("double") && text.matches("-?\\d{16,}"))) {
                return false;
            }
            try {
                parser.parse(text, row, 0);
            } catch (BadValue e) {
                return false;
            }
            if (type.kind() == ColumnType.Kind.DECIMAL) {
                BigDecimal value = new BigDecimal(row.unscaled(0, type), type.scale()).stripTrailingZeros();
                scale = Math.max(scale, value.scale());
                wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
            }
            return true;
        }

        String type() {
            String type = values.isEmpty()
                    ? "string"
                    : types.keySet().stream().findFirst().orElse("string");
            int decimals = Math.max(2, scale);
            return type.startsWith("decimal")
                    ? "decimal(" + (wholeDigits + decimals < 16 ? 18 : 38) + "," + decimals + ")"
                    : type;
        }
    }

    private List<Observed> observe(Table table) throws IOException {
        try (TextSource source = new TextSource(file, table, log, Source.CHUNK_BYTES)) {
            Conventions conventions = source.conventionsOfEveryColumn();
            List<Observed> columns = table.columns().stream()
                    .map(unused -> new Observed(conventions))
                    .collect(toList());
            Source.Records records = new Source.Records() {
                @Override
                public void record(String[] fields, long line) {
                    for (int i = 0; i < fields.length; i++) {
                        if (fields[i].trim().equals(options.nullValue())) {
                            columns.get(i).nulls = true;
                        } else {
                            columns.get(i).add(fields[i]);
                        }
                    }
                }

                @Override
                public void malformed(long line, String text, BadValue why) {
                    throw file.error(
                            why.code(), line, "the row " + Texts.quote(text) + " " + why.reason() + ".", why.advice());
                }
            };
            for (Source.Chunk chunk = source.next(); chunk != null; chunk = source.next()) {
                chunk.read(records);
            }
            return columns;
        }
    }

    private String render(Map<String, String> sources, List<Observed> observed) {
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
            Observed column = observed.get(i);
            if (options.header() && !name.equalsIgnoreCase(sources.get(name))) {
                text.append(line(ColumnKey.SOURCE.of(name), requireNonNull(sources.get(name))));
            }
            text.append(line(ColumnKey.TYPE.of(name), column.type()));
            if (!column.nulls
                    && column.values.size() <= FEW_VALUES
                    && column.type().matches("string|date|int")) {
                candidates.add(name + " (" + column.values.size() + ")");
            }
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
