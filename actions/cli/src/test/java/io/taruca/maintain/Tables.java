package io.taruca.maintain;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.taruca.data.Batch;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.step.Context;
import io.taruca.table.FileScan;
import io.taruca.table.StoredFile;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.IcebergRows;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;

/** Looks into a table of any format, and writes beside Taruca. */
final class Tables {
    /** Whether the release profile is on. */
    static final boolean RELEASE = Boolean.getBoolean("taruca.unseeded");

    private Tables() {}

    /** The sorted rows of the stored schema, without audit columns. */
    static List<String> rows(Warehouse table) throws IOException {
        return rows(table, TableRole.MAIN);
    }

    static List<String> rows(Warehouse table, TableRole role) throws IOException {
        List<String> rows = new ArrayList<>();
        try (Context context = new Context(table.request("any").build())) {
            TableSchema schema =
                    requireNonNull(context.journal().head().schema()).of(role);
            TableHandle handle = context.table().handle().of(role);
            int[] columns = schema.indexesOf(schema.names().stream()
                    .filter(name -> !name.matches("mdm_(fh|process|status).*"))
                    .toList());
            for (StoredFile file : TableFormat.of(schema.format())
                    .operations(handle)
                    .snapshot(schema)
                    .files()) {
                try (FileScan scan = new FileScan(
                        file.location(), file.size(), file.partition(), schema, columns, 0, handle.fileSystems())) {
                    for (Batch batch = scan.next(); batch != null; batch = scan.next()) {
                        for (int i = 0; i < batch.size(); i++) {
                            Row row = new Row(batch).at(i);
                            rows.add(Arrays.stream(columns)
                                    .mapToObj(at -> row.isNull(at)
                                            ? "NULL"
                                            : row.text(
                                                    at, schema.fields().get(at).type(), schema.zone()))
                                    .collect(joining("|")));
                        }
                    }
                }
            }
        }
        return rows.stream().sorted().toList();
    }

    /** The paths of the files that count. */
    static List<String> files(Warehouse table) throws IOException {
        try (Context context = new Context(table.request("any").build())) {
            TableSchema schema = requireNonNull(context.journal().head().schema());
            return context.table().operations(schema).snapshot(schema).files().stream()
                    .map(StoredFile::path)
                    .sorted()
                    .toList();
        }
    }

    /** Every file of the warehouse, hidden ones too, whose bytes have {@code text}. */
    static List<Path> filesWith(Warehouse table, String text) throws IOException {
        List<Path> found = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of(table.location().parent().path()))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                // Delta always compresses its checkpoints.
                String content = file.toString().endsWith(".checkpoint.parquet")
                        ? checkpointText(file)
                        : file.toString().matches(".*/metadata/.*avro")
                                ? manifestText(file)
                                : Files.readString(file, ISO_8859_1);
                if (content.contains(text)) {
                    found.add(file);
                }
            }
        }
        return found;
    }

    /** Iceberg always compresses its manifests. */
    private static String manifestText(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        try (var records = new DataFileReader<Object>(file.toFile(), new GenericDatumReader<>())) {
            records.forEach(text::append);
        }
        return text.toString();
    }

    private static String checkpointText(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        try (var reader = org.apache.parquet.hadoop.ParquetReader.builder(
                        new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
                .build()) {
            for (var action = reader.read(); action != null; action = reader.read()) {
                text.append(action);
            }
        }
        return text.toString();
    }

    /** As another tool would, adds a file to the partition p=a. */
    static void addFile(Warehouse table, String name, String columns, String row) throws IOException {
        if (IcebergRows.isTable(table.location())) {
            Object value = columns.endsWith("bigint") ? (Object) Long.valueOf(row) : (Object) Integer.valueOf(row);
            IcebergRows.appendTheirs(IcebergRows.table(table.location()), "a", value);
            return;
        }
        String path = "p=a/" + name;
        table.plant(path, columns, row);
        if (table.location().child("_delta_log").exists()) {
            DeltaRows.commitTheirs(table.location(), path);
        }
    }
}
