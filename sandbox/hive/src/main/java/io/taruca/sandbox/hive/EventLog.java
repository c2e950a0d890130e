package io.taruca.sandbox.hive;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.TransactionalMetaStoreEventListener;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.AddPartitionEvent;
import org.apache.hadoop.hive.metastore.events.AlterPartitionEvent;
import org.apache.hadoop.hive.metastore.events.AlterTableEvent;
import org.apache.hadoop.hive.metastore.events.CreateTableEvent;
import org.apache.hadoop.hive.metastore.events.DropPartitionEvent;
import org.apache.hadoop.hive.metastore.events.DropTableEvent;

/**
 * Writes a line to events.log, in the metastore's work folder, for each event that DbNotificationListener would pass to
 * Impala: the table, a verb, and the partition's values. An ALTER is "reload" if it changes the SerDe's parameters, on
 * which Impala lists the files again, and otherwise "alter".
 */
public final class EventLog extends TransactionalMetaStoreEventListener {
    public EventLog(Configuration settings) {
        super(settings);
    }

    @Override
    public void onCreateTable(CreateTableEvent event) {
        write(event.getTable(), "create", List.of());
    }

    @Override
    public void onDropTable(DropTableEvent event) {
        write(event.getTable(), "drop", List.of());
    }

    @Override
    public void onAlterTable(AlterTableEvent event) {
        write(
                event.getNewTable(),
                verb(event.getOldTable().getSd(), event.getNewTable().getSd()),
                List.of());
    }

    @Override
    public void onAddPartition(AddPartitionEvent event) {
        event.getPartitionIterator()
                .forEachRemaining(partition -> write(event.getTable(), "add", partition.getValues()));
    }

    @Override
    public void onDropPartition(DropPartitionEvent event) {
        event.getPartitionIterator()
                .forEachRemaining(partition -> write(event.getTable(), "drop", partition.getValues()));
    }

    @Override
    public void onAlterPartition(AlterPartitionEvent event) {
        write(
                event.getTable(),
                verb(event.getOldPartition().getSd(), event.getNewPartition().getSd()),
                event.getNewPartition().getValues());
    }

    private static String verb(StorageDescriptor before, StorageDescriptor after) {
        return Objects.equals(
                        before.getSerdeInfo().getParameters(),
                        after.getSerdeInfo().getParameters())
                ? "alter"
                : "reload";
    }

    private static synchronized void write(Table table, String verb, List<String> values) {
        String line = table.getDbName() + "." + table.getTableName() + " " + verb + " " + String.join("/", values);
        try {
            Files.writeString(
                    Path.of("events.log"), line.trim() + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
