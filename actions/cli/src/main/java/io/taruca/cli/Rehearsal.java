package io.taruca.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Libraries;
import io.taruca.engine.Host;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.xerial.snappy.OSInfo;
import org.xerial.snappy.Snappy;

/**
 * Runs the usual commands once in one JVM, from which {@code bin/taruca} makes its archive of classes. The catalog in
 * Derby is left empty, and becomes the template of new ones.
 */
final class Rehearsal {
    private static final String[] DEFINITION = {
        "database = rehearsal",
        "columns = store, id, note, quantity, price, weight, sold, shipped, paid",
        "column.store.partition.position = 1",
        "column.id.type = bigint",
        "column.quantity.type = int",
        "column.price.type = decimal(12,2)",
        "column.weight.type = double",
        "column.sold.type = timestamp",
        "column.shipped.type = date",
        "column.paid.type = boolean",
        "rule.positive.check = quantity > 0 and price >= 0"
    };
    private static final String HEADER = "store,id,note,quantity,price,weight,sold,shipped,paid";
    private static final String REST = ",2,9.90,0.5,2024-05-01 10:30:00,2024-05-02,true";

    private static final String RECORD =
            "{\"store\":\"a\",\"id\":1,\"note\":\"so\\\\\",\"quantity\":2,\"price\":9.90,\"weight\":0.5,\"sold\":\"2024-05-01 10:30:00\",\"shipped\":\"2024-05-02\",\"paid\":true}";

    private final Path folder;
    private final PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);

    private Rehearsal(Path folder) {
        this.folder = folder;
    }

    /** Takes an empty folder to work in. Fails if a command does. */
    public static void main(String[] args) throws IOException {
        Libraries.silence();
        new Rehearsal(Paths.get(args[0])).run();
        System.exit(0);
    }

    private void run() throws IOException {
        String first = write("first.csv", HEADER, "a,1,plain" + REST, "b,2,\"so, quoted\"" + REST);
        String second = write("second.csv", HEADER, "a,1,changed" + REST, "b,3," + REST);
        String table = write("table.properties", DEFINITION);
        for (String input : Arrays.asList(first, second)) {
            for (String format : Arrays.asList("parquet", "orc", "avro", "delta", "iceberg")) {
                command(
                        "load",
                        "--table=" + table,
                        "-Dname=in_" + format,
                        "-Dformat=" + format,
                        "-Dtype=transaction",
                        "-Dcolumn.store.partition.dropBeforeInsert=true",
                        "-Dcolumn.store.partition.oneValuePerProcess=false",
                        input);
                // A merge also reads the format.
                command(
                        "load",
                        "--table=" + table,
                        "-Dname=merged_" + format,
                        "-Dformat=" + format,
                        "-Dtype=master",
                        "-Dcolumn.id.primaryKey=true",
                        input);
            }
        }
        for (String format : Arrays.asList("parquet", "orc", "avro")) {
            loadFrom(table, format, folder.resolve("rehearsal/in_" + format).toString());
        }
        loadFrom(table, "json", write("rows.json", RECORD, RECORD));
        loadFrom(
                table,
                "delimited",
                first,
                "-Dinput.filter=id > 0",
                "-Dcolumn.note.expression=concat(upper(trim(note)), date_format(sold, 'yyyy'), rand())",
                "-Dcolumn.price.expression=round(cast(price as decimal(9,2)) * 1.19, 2)");
        for (String[] change :
                new String[][] {{"compact"}, {"delete", "--where=id = 1"}, {"alter", "-Dcolumn.quantity.type=bigint"}
                }) {
            command(
                    change[0],
                    ArrayUtils.addAll(
                            Arrays.copyOfRange(change, 1, change.length),
                            "--table=" + table,
                            "-Dname=merged_parquet",
                            "-Dtype=master",
                            "-Dcolumn.id.primaryKey=true"));
        }
        command("query", "SELECT store, count(*) FROM rehearsal.merged_parquet  GROUP BY store");
        command("query", "DROP DATABASE rehearsal CASCADE");
        unpackSnappy();
    }

    /** Snappy would otherwise search every jar and unpack its library in each run. */
    private void unpackSnappy() throws IOException {
        String name = System.mapLibraryName("snappyjava");
        String resource = "native/" + OSInfo.getNativeLibFolderPathForCurrentOS() + "/" + name;
        FileUtils.copyURLToFile(
                Snappy.class.getResource(resource),
                folder.resolve("native").resolve(name).toFile());
    }

    private void loadFrom(String table, String format, String... further) throws IOException {
        command(
                "load",
                ArrayUtils.addAll(
                        further,
                        "--table=" + table,
                        "-Dname=from_" + format,
                        "-Dinput.format=" + format,
                        "-Dtype=transaction",
                        "-Dcolumn.store.partition.dropBeforeInsert=true",
                        "-Dcolumn.store.partition.oneValuePerProcess=false",
                        "-DUsing_SPARK.active=false"));
    }

    private String write(String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name), Arrays.asList(lines)).toString();
    }

    private void command(String name, String... arguments) throws IOException {
        List<String> line = new ArrayList<>(Arrays.asList(name, "--settings=/dev/null", "-Dwarehouse=" + folder));
        line.addAll(Arrays.asList(arguments));
        if (Taruca.run(line.toArray(new String[0]), out, out, Host.local().owningProcess()) != 0) {
            throw new IOException("this failed: " + line);
        }
    }
}
