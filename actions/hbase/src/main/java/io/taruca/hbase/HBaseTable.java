package io.taruca.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.TableSchema;
import io.taruca.hbase.CellFile.Cells;
import io.taruca.table.TableHandle;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.HConstants;
import org.apache.hadoop.hbase.NamespaceDescriptor;
import org.apache.hadoop.hbase.NamespaceExistException;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptor;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** A connection to one table in HBase, which threads can share. Cells of columns that the schema lacks are never touched. */
final class HBaseTable implements Closeable {
    /** Hive leaves out a row that has no cell in any column that a query names, so a null is a cell too. */
    static final String NULL_TEXT = "\\N";

    private static final byte[] NULL_CELL = NULL_TEXT.getBytes(UTF_8);
    private static final int FILLED_AT_ONCE = 1000;

    private final Connection connection;
    private final int keyColumn;

    private final TableName name;
    private final byte[][] families;
    private final byte[][] qualifiers;

    HBaseTable(TableHandle handle, TableSchema schema) throws IOException {
        Configuration settings = HBaseConfiguration.create(handle.fileSystems().hadoop());
        // HBase's own limits add up to many minutes.
        settings.setInt("hbase.client.retries.number", 5 + handle.retry().retries());
        settings.setInt("zookeeper.recovery.retry", handle.retry().retries());
        settings.setLong(
                "hbase.client.operation.timeout", handle.retry().timeout().toMillis());
        handle.fileSystems().hadoopSettings().forEach(settings::set);
        name = TableName.valueOf(nameOf(handle));
        families = schema.fields().stream()
                .map(field -> requireNonNull(field.family()).getBytes(UTF_8))
                .toArray(byte[][]::new);
        qualifiers =
                schema.names().stream().map(column -> column.getBytes(UTF_8)).toArray(byte[][]::new);
        keyColumn = schema.indexesOf(schema.key())[0];
        connection = ConnectionFactory.createConnection(settings);
    }

    static String nameOf(TableHandle handle) {
        return handle.database() + ":" + handle.name();
    }

    void createWhatIsMissing() throws IOException {
        Set<byte[]> wanted = new TreeSet<>(Bytes.BYTES_COMPARATOR);
        Collections.addAll(wanted, families);
        try (Admin admin = connection.getAdmin()) {
            if (!admin.tableExists(name)) {
                createNamespace(admin);
                admin.createTable(TableDescriptorBuilder.newBuilder(name)
                        .setColumnFamilies(wanted.stream()
                                .map(ColumnFamilyDescriptorBuilder::of)
                                .collect(toList()))
                        .build());
            }
            TableDescriptor stored = admin.getDescriptor(name);
            for (byte[] family : wanted) {
                if (!stored.hasColumnFamily(family)) {
                    admin.addColumnFamily(name, ColumnFamilyDescriptorBuilder.of(family));
                }
            }
        }
    }

    private void createNamespace(Admin admin) throws IOException {
        String namespace = name.getNamespaceAsString();
        try {
            if (!Arrays.asList(admin.listNamespaces()).contains(namespace)) {
                admin.createNamespace(NamespaceDescriptor.create(namespace).build());
            }
        } catch (NamespaceExistException madeMeanwhile) {
            // By a load of another table.
        }
    }

    /** Gives {@code current} what the table holds under each of these keys. */
    void get(List<Cells> rows, CellFile.Sink<Cells> current) throws IOException {
        for (Map.Entry<byte[], Result> row : find(rows, new Scan()).entrySet()) {
            current.accept(cells(row.getKey(), row.getValue()));
        }
    }

    /** One scan that seeks costs less than a get each. */
    private Map<byte[], Result> find(List<Cells> rows, Scan scan) throws IOException {
        NavigableMap<byte[], Result> found = new TreeMap<>(Bytes.BYTES_COMPARATOR);
        rows.forEach(row -> found.put(row.key, Result.EMPTY_RESULT));
        List<MultiRowRangeFilter.RowRange> keys = found.keySet().stream()
                .map(key -> new MultiRowRangeFilter.RowRange(key, true, key, true))
                .collect(toList());
        scan(
                scan.withStartRow(found.firstKey())
                        .withStopRow(found.lastKey(), true)
                        .setFilter(new MultiRowRangeFilter(keys)),
                result -> found.replace(result.getRow(), result));
        return found;
    }

    boolean exists() throws IOException {
        try (Admin admin = connection.getAdmin()) {
            return admin.tableExists(name);
        }
    }

    void scan(CellFile.Sink<Cells> rows) throws IOException {
        if (exists()) {
            scan(new Scan().setCacheBlocks(false), result -> rows.accept(cells(result.getRow(), result)));
        }
    }

    private void scan(Scan scan, CellFile.Sink<Result> results) throws IOException {
        try (Table table = connection.getTable(name);
                ResultScanner scanner = table.getScanner(scan)) {
            for (Result result = scanner.next(); result != null; result = scanner.next()) {
                results.accept(result);
            }
        }
    }

    private Cells cells(byte[] key, Result result) {
        byte[][] values = new byte[qualifiers.length][];
        for (int i = 0; i < values.length; i++) {
            Cell cell = result.getColumnLatestCell(families[i], qualifiers[i]);
            if (cell != null && !CellUtil.matchingValue(cell, NULL_CELL)) {
                values[i] = CellUtil.cloneValue(cell);
            }
        }
        return new Cells(key, values);
    }

    /**
     * The mutations that make each row hold exactly these cells. A column added after they were saved counts as null.
     * Each row is dated {@code earliest}, or just after its newest cell or delete, either of which would hide it.
     */
    List<Mutation> mutationsFor(List<Cells> rows, long earliest) throws IOException {
        Map<byte[], Result> stored = find(rows, new Scan().setRaw(true));
        List<Mutation> mutations = new ArrayList<>();
        for (Cells row : rows) {
            long timestamp = Math.max(earliest, after(requireNonNull(stored.get(row.key))));
            Put put = new Put(row.key, timestamp);
            Delete delete = new Delete(row.key, timestamp);
            boolean absent = row.absent();
            for (int i = 0; i < qualifiers.length; i++) {
                if (absent) {
                    delete.addColumns(families[i], qualifiers[i], timestamp);
                } else {
                    put.addColumn(
                            families[i],
                            qualifiers[i],
                            i < row.values.length && row.values[i] != null ? row.values[i] : NULL_CELL);
                }
            }
            mutations.add(absent ? delete : put);
        }
        return mutations;
    }

    private long after(Result row) {
        long newest = row.isEmpty()
                ? 0
                : Arrays.stream(row.rawCells())
                        .mapToLong(Cell::getTimestamp)
                        .max()
                        .orElse(0);
        if (newest >= HConstants.LATEST_TIMESTAMP - 1) {
            throw new TarucaException(
                    ErrorCode.TABLE_LAYOUT,
                    "in " + name + ", the row " + Texts.value(new String(row.getRow(), UTF_8))
                            + " has a cell or a delete that no later one can follow.",
                    "Delete that row, run a major compaction, and run the step again.");
        }
        return newest + 1;
    }

    /** Gives the stored rows a null cell in each column that they lack. It is dated so early that any real write wins. */
    void fillNulls() throws IOException {
        List<Cells> lacking = new ArrayList<>();
        scan(new Scan().setCacheBlocks(false).setFilter(new KeyOnlyFilter()), result -> {
            if (result.containsColumn(families[keyColumn], qualifiers[keyColumn])
                    && IntStream.range(0, families.length)
                            .anyMatch(i -> !result.containsColumn(families[i], qualifiers[i]))) {
                lacking.add(new Cells(result.getRow(), new byte[0][]));
            }
            if (lacking.size() == FILLED_AT_ONCE) {
                fillNulls(lacking);
            }
        });
        fillNulls(lacking);
    }

    private void fillNulls(List<Cells> rows) throws IOException {
        if (rows.isEmpty()) {
            return;
        }
        Map<byte[], Result> history = find(rows, new Scan().setRaw(true));
        List<Mutation> puts = new ArrayList<>();
        find(rows, new Scan()).forEach((key, row) -> {
            Put put = new Put(key, after(requireNonNull(history.get(key))));
            IntStream.range(0, families.length)
                    .filter(i -> !row.isEmpty() && !row.containsColumn(families[i], qualifiers[i]))
                    .forEach(i -> put.addColumn(families[i], qualifiers[i], NULL_CELL));
            if (!put.isEmpty()) {
                puts.add(put);
            }
        });
        send(puts);
        rows.clear();
    }

    void send(List<Mutation> mutations) throws IOException {
        try (Table table = connection.getTable(name)) {
            table.batch(mutations, new Object[mutations.size()]);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while writing to " + name);
        }
    }

    @Override
    public void close() throws IOException {

        connection.close();
    }
}
