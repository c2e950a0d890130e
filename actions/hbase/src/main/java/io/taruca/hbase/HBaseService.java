package io.taruca.hbase;

import io.taruca.data.TableSchema;
import io.taruca.table.TableHandle;
import io.taruca.table.TableServer;
import java.io.IOException;

/** The HBase cluster, as the checks and Oozie's credentials need to know it. */
final class HBaseService implements TableServer {
    @Override
    public String title() {
        return "HBase";
    }

    @Override
    public String credentialType() {
        return "hbase";
    }

    @Override
    public boolean isItsSetting(String key) {
        return key.matches("(hbase|zookeeper)\\..*");
    }

    @Override
    public String cure() {
        return "Check that HBase is up, and HBASE_CONF_DIR or hadoop.hbase.zookeeper.quorum.";
    }

    @Override
    public String ask(TableHandle handle, TableSchema schema) throws IOException {
        try (HBaseTable table = new HBaseTable(handle, schema)) {
            return "answers; " + HBaseTable.nameOf(handle) + (table.exists() ? " exists" : " will be created");
        }
    }
}
