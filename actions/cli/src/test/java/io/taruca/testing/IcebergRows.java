package io.taruca.testing;

import static java.util.stream.Collectors.joining;

import io.taruca.io.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericAppenderFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.util.ByteBuffers;

/** Reads and writes an Iceberg table with Iceberg's own classes, so that tests do not trust Taruca to check Taruca. */
public final class IcebergRows {
    private static final HadoopTables TABLES = new HadoopTables(new Configuration());

    private IcebergRows() {}

    /** Whether a Hadoop catalog has a table there. */
    public static boolean isTable(Location table) throws IOException {
        return table.child("metadata").list().stream()
                .anyMatch(file -> file.name().matches("v\\d+\\.metadata\\.json"));
    }

    public static Table table(Location table) {
        return TABLES.load(table.uri());
    }

    /** Sorted, and as {@link ParquetRows} spells them: the partition's values, then the others. */
    public static List<String> of(Table table) throws IOException {
        Set<String> names = new LinkedHashSet<>();
        table.spec().fields().forEach(field -> names.add(table.schema().findColumnName(field.sourceId())));
        table.schema().columns().forEach(column -> names.add(column.name()));
        List<String> rows = new ArrayList<>();
        try (var records = IcebergGenerics.read(table).build()) {
            for (Record record : records) {
                rows.add(names.stream().map(name -> text(record.getField(name))).collect(joining("|")));
            }
        }
        return rows.stream().sorted().toList();
    }

    private static String text(Object value) {
        if (value instanceof OffsetDateTime time) {
            return time.toInstant().toString();
        }
        if (value instanceof ByteBuffer bytes) {
            return Base64.getEncoder().encodeToString(ByteBuffers.toByteArray(bytes));
        }
        return value instanceof BigDecimal number ? number.toPlainString() : Objects.toString(value, "NULL");
    }

    /** The URIs of the current snapshot's data files. */
    public static Set<String> files(Table table) throws IOException {
        Set<String> uris = new TreeSet<>();
        try (var tasks = table.newScan().planFiles()) {
            tasks.forEach(task -> uris.add(task.file().path().toString()));
        }
        return uris;
    }

    /** As another tool would, commits one row in a file of its own. The first value is its partition, if the table has any. */
    public static void appendTheirs(Table table, Object... values) throws IOException {
        Record row = GenericRecord.create(table.schema());
        for (int i = 0; i < values.length; i++) {
            row.set(i, values[i]);
        }
        var partition = new PartitionKey(table.spec(), table.schema());
        partition.partition(row);
        var file = table.io().newOutputFile(table.location() + "/data/theirs-" + UUID.randomUUID() + ".parquet");
        var writer = new GenericAppenderFactory(table.schema(), table.spec())
                .newDataWriter(EncryptedFiles.plainAsEncryptedOutput(file), FileFormat.PARQUET, partition);
        try (writer) {
            writer.write(row);
        }
        table.newAppend().appendFile(writer.toDataFile()).commit();
    }
}
