package io.taruca.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.storage.CellFile.Cells;
import io.taruca.table.Shape;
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
import java.util.concurrent.atomic.LongAccumulator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.HBaseConfiguration;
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
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.util.Bytes;

/** A connection to one table in HBase, which threads can share. Cells of columns that the shape lacks are never touched. */
final class HBaseTable implements Closeable {
    private final Connection connection;

    private final TableName name;
    private final byte[][] families;
    private final byte[][] qualifiers;
    private final LongAccumulator newestTimestampSeen = new LongAccumulator(Math::max, 0);

    HBaseTable(Site site, Shape shape) throws IOException {
        Configuration settings = HBaseConfiguration.create(site.disks().hadoop());
        // HBase's own limits add up to many minutes.
        settings.setInt("hbase.client.retries.number", 5 + site.retry().retries());
        settings.setInt("zookeeper.recovery.retry", site.retry().retries());
        settings.setLong(
                "hbase.client.operation.timeout", site.retry().timeout().toMillis());
        site.disks().hadoopSettings().forEach(settings::set);
        name = TableName.valueOf(nameOf(site));
        families = shape.fields().stream()
                .map(field -> requireNonNull(field.family()).getBytes(UTF_8))
                .toArray(byte[][]::new);
        qualifiers =
                shape.names().stream().map(column -> column.getBytes(UTF_8)).toArray(byte[][]::new);
        connection = ConnectionFactory.createConnection(settings);
    }

    static String nameOf(Site site) {
        return site.database() + ":" + site.name();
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

    /** Gives {@code current} what the table holds under each of these keys. One scan that seeks costs less than a get each. */
    void get(List<Cells> rows, CellFile.Sink<Cells> current) throws IOException {
        NavigableMap<byte[], Result> found = new TreeMap<>(Bytes.BYTES_COMPARATOR);
        rows.forEach(row -> found.put(row.key, Result.EMPTY_RESULT));
        List<MultiRowRangeFilter.RowRange> keys = found.keySet().stream()
                .map(key -> new MultiRowRangeFilter.RowRange(key, true, key, true))
                .collect(toList());
        scan(
                new Scan()
                        .withStartRow(found.firstKey())
                        .withStopRow(found.lastKey(), true)
                        .setFilter(new MultiRowRangeFilter(keys)),
                result -> found.replace(result.getRow(), result));
        for (Map.Entry<byte[], Result> row : found.entrySet()) {
            current.accept(cells(row.getKey(), row.getValue()));
        }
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
            if (cell != null) {
                values[i] = CellUtil.cloneValue(cell);
                newestTimestampSeen.accumulate(cell.getTimestamp());
            }
        }
        return new Cells(key, values);
    }

    long newestTimestampSeen() {
        return newestTimestampSeen.get();
    }

    /** Makes each row hold exactly these cells. A column added after they were saved counts as null. */
    void put(List<Cells> rows, long timestamp) throws IOException {
        List<Mutation> mutations = new ArrayList<>();
        for (Cells row : rows) {
            Put put = new Put(row.key, timestamp);
            Delete delete = new Delete(row.key, timestamp);
            for (int i = 0; i < qualifiers.length; i++) {
                if (i < row.values.length && row.values[i] != null) {
                    put.addColumn(families[i], qualifiers[i], row.values[i]);
                } else {
                    delete.addColumns(families[i], qualifiers[i], timestamp);
                }
            }
            // An empty Delete would take the whole row.
            Stream.of(put, delete).filter(mutation -> !mutation.isEmpty()).forEach(mutations::add);
        }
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
