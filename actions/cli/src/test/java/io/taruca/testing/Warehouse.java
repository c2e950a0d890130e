package io.taruca.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.cli.Taruca;
import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.Json;
import io.taruca.config.CatalogKind;
import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.step.Step;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One table in a warehouse of its own, driven as a user drives it. */
public final class Warehouse {
    public static final Path HOME = Path.of(System.getProperty("taruca.home"));
    public static final String SALES_HEADER = "periodo|empresa|app|producto|cantidad\n";

    static {
        // Only a main method may tell Derby this, and the tests call Taruca as a library.
        System.setProperty("derby.stream.error.file", "/dev/null");
    }

    private final Path dir;
    private final Map<String, String> overrides = new TreeMap<>();
    private final List<String> commonArguments = new ArrayList<>();
    private PropertiesFile settings = PropertiesFile.none();
    private String definition;

    public record Result(int exitCode, String out, String err) {
        public Result succeeded() {
            assertThat(exitCode).as(err).isZero();
            return this;
        }

        /** Returns the error's lines, from its code on. */
        public String failedWith(ErrorCode code) {
            assertThat(err).containsPattern("(?m)^" + code + ": ");
            assertThat(exitCode).as(err).isEqualTo(code.kind().exitCode());
            return err.substring(err.lastIndexOf("\n" + code + ": ") + 1);
        }

        public JsonNode json() throws IOException {
            return Json.MAPPER.readTree(succeeded().out());
        }

        public String status() throws IOException {
            return json().get("status").asText();
        }

        /** Of {@code --json}: each partition as "action path". */
        public List<String> effects() throws IOException {
            List<String> effects = new ArrayList<>();
            json().get("partitions")
                    .forEach(effect -> effects.add(effect.get("action").asText() + " "
                            + effect.get("path").asText()));
            return effects;
        }
    }

    /** Starts with both catalogs off. */
    public Warehouse(Path dir, String definition) {
        this.dir = dir;
        this.definition = definition;
        set("warehouse", dir.resolve("warehouse").toString()).set("Using_SPARK.active", "false");
    }

    /** The shipped example. */
    public static String sales() throws IOException {
        return Files.readString(HOME.resolve("config/tables/ventas.properties"));
    }

    public static List<Path> salesFiles() throws IOException {
        try (Stream<Path> files = Files.list(HOME.resolve("config/examples"))) {
            return files.sorted().toList();
        }
    }

    /** Skips the test unless the folder of public files is given. */
    public static Path publicFile(String name) {
        String folder = System.getProperty("taruca.publicFiles", "");
        assumeTrue(!folder.isEmpty(), "set -Dtaruca.publicFiles");
        return Path.of(folder, name);
    }

    /** A table partitioned by its first column, {@code p}, whose values a load replaces. Columns are "name type". */
    public static String replacing(String... columns) {
        StringBuilder text = new StringBuilder("""
                database = db
                name = t
                type = transaction
                column.p.partition.position = 1
                column.p.partition.dropBeforeInsert = true
                column.p.partition.oneValuePerProcess = false
                """);
        StringJoiner names = new StringJoiner(", ", "columns = ", "\n").add("p");
        for (String column : columns) {
            names.add(column.split(" ", 2)[0]);
            text.append("column.").append(column.replace(" ", ".type = ")).append('\n');
        }
        return text.append(names).toString();
    }

    /** As {@link #replacing}, but its loads append. */
    public static String appending(String... columns) {
        return replacing(columns).replace("dropBeforeInsert = true", "dropBeforeInsert = false");
    }

    /** An unpartitioned master table whose key is its first column, {@code p}. */
    public static String merging(String... columns) {
        return replacing(columns).replaceAll("column.p.partition.*\n", "").replace("transaction", "master")
                + "column.p.primaryKey = true\n";
    }

    /** What {@code init} prints for a sample, without the partition that it proposes. */
    public static String unpartitionedDraft(Path sample) {
        return command("init", sample.toString())
                .succeeded()
                .out()
                .replaceAll("(?m)^column\\.\\w+\\.partition\\..*\n", "");
    }

    public Warehouse set(String key, Object value) {
        overrides.put(key, value.toString());
        return this;
    }

    /** Takes the first setting of each of {@code keys} from an error's advice, as it is written there. */
    public Warehouse followAdvice(String error, String... keys) throws IOException {
        for (String key : keys) {
            Matcher setting =
                    Pattern.compile("`(" + Pattern.quote(key) + " =[^`]*)`").matcher(error);
            assertThat(setting.find()).as("a setting of %s in: %s", key, error).isTrue();
            unset(key)
                    .define(definition.replaceAll("(?m)^" + Pattern.quote(key) + " *=.*\n", "") + "\n"
                            + setting.group(1) + "\n");
        }
        return this;
    }

    public Warehouse unset(String key) {
        overrides.remove(key);
        return this;
    }

    public Warehouse define(String text) {
        definition = text;
        return this;
    }

    public Warehouse useSettings(Path file) throws IOException {
        settings = PropertiesFile.parse("settings", Files.readString(file));
        commonArguments.addAll(List.of("--settings", file.toString()));
        return this;
    }

    public Path file(String name, String content) throws IOException {
        Path file = dir.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, content);
    }

    /** Puts a data file with another tool's name into the table's folder. Columns are "name type", with commas between. */
    public void plant(String path, String columns, String... rows) throws IOException {
        Warehouse other = new Warehouse(Files.createTempDirectory(dir, "other"), replacing(columns.split(", ")))
                .set("column.p.value", "x")
                .set("input.header", false)
                .set("input.separator", ",");
        other.set("format", overrides.getOrDefault("format", "parquet").replace("delta", "parquet"))
                .load(String.join("\n", rows))
                .succeeded();
        Location target = location().child(path);
        target.parent().makeFolders();
        other.location().plus(other.files().keySet().iterator().next()).copyTo(target);
    }

    /** The latest state of a load, as {@code history --json} gives it. */
    public JsonNode history(String loadId) throws IOException {
        return Json.MAPPER.readTree(run("history", "--json")
                .succeeded()
                .out()
                .lines()
                .filter(line -> line.contains("\"loadId\":\"" + loadId + "\""))
                .findFirst()
                .orElseThrow());
    }

    public Path definitionFile() throws IOException {
        Path table = dir.resolve("table-" + Hashes.of(definition).substring(0, 8) + ".properties");
        return Files.exists(table) ? table : Files.writeString(table, definition);
    }

    /** Runs a command on the table. */
    public Result run(String command, Object... arguments) throws IOException {
        return runAlone(
                command,
                Stream.concat(Stream.of("--table", definitionFile()), Stream.of(arguments))
                        .toArray());
    }

    /** Runs a command that takes no table. */
    public Result runAlone(String command, Object... arguments) {
        return command(line(command, arguments).toArray(String[]::new));
    }

    /** A command on the table in a JVM of its own, which can be killed. */
    public ProcessBuilder process(String command, Object... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Taruca.class.getName()));
        line.addAll(line(command, arguments));
        line.add("--table=" + definitionFile());
        return new ProcessBuilder(line)
                .redirectErrorStream(true)
                .redirectOutput(dir.resolve("process.log").toFile());
    }

    private List<String> line(String command, Object... arguments) {
        List<String> line = new ArrayList<>(List.of(command));
        line.addAll(commonArguments);
        overrides.forEach((key, value) -> line.add("-D" + key + "=" + value));
        Stream.of(arguments).forEach(argument -> line.add(argument.toString()));
        return line;
    }

    public static Result command(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Taruca.run(arguments, new PrintWriter(out), new PrintWriter(err));
        return new Result(exitCode, out.toString(), err.toString());
    }

    public Result load(String content) throws IOException {
        return run("load", "--json", file("input.csv", content));
    }

    public Result load(String id, String content) throws IOException {
        return run("load", "--json", "--load-id", id, file(id + ".csv", content));
    }

    /** Each row of a query, with its values joined by bars. */
    public List<String> query(CatalogKind catalog, String sql) throws IOException {
        Result result = catalog == CatalogKind.HIVE
                ? runAlone("query", "--json", "--hive", sql)
                : runAlone("query", "--json", sql);
        List<String> rows = new ArrayList<>();
        for (String line : result.succeeded().out().lines().toList()) {
            try (var parser = Json.MAPPER.createParser(line)) {
                StringJoiner row = new StringJoiner("|");
                for (parser.nextToken(); parser.nextFieldName() != null; ) {
                    row.add(parser.nextToken() == JsonToken.VALUE_NULL ? "NULL" : parser.getText());
                }
                rows.add(row.toString());
            }
        }
        return rows;
    }

    public ImmutableRequest.Builder request(String loadId, Path... inputs) throws IOException {
        Config config =
                new Config(settings, PropertiesFile.parse("table", definition), PropertiesFile.of("-D", overrides));
        return ImmutableRequest.builder()
                .config(config)
                .loadId(loadId)
                .inputs(Stream.of(inputs).map(Path::toString).toList())
                .log(message -> {});
    }

    public static void execute(StepName step, ImmutableRequest.Builder request) throws IOException {
        try (Context context = new Context(request.build())) {
            Step.named(step).execute(context);
        }
    }

    public void step(StepName step, String loadId, Path... inputs) throws IOException {
        execute(step, request(loadId, inputs));
    }

    public Location location() throws IOException {
        try (Context context = new Context(request("any").build())) {
            return context.table().location();
        }
    }

    /** The size of each data file, by its path. */
    public Map<String, Long> files() throws IOException {
        return location().fileSizes();
    }

    /** The rows in the table's Parquet files, or in its snapshot if it is Iceberg's, sorted: partition values, then the others, joined by bars. */
    public List<String> rows() throws IOException {
        return rows(TableRole.MAIN);
    }

    /** As {@link #rows}, of a merged table without its audit columns. */
    public List<String> mergedRows() throws IOException {
        return (location().child("_delta_log").exists() ? DeltaRows.of(location()) : rows())
                .stream().map(row -> row.replaceFirst("(\\|[^|]*){5}$", "")).toList();
    }

    public List<String> rows(TableRole role) throws IOException {
        Location folder = location().plus(role.suffix());
        if ("iceberg".equals(overrides.get("format"))) {
            return IcebergRows.isTable(folder) ? IcebergRows.of(IcebergRows.table(folder)) : List.of();
        }
        return ParquetRows.beneath(folder);
    }
}
