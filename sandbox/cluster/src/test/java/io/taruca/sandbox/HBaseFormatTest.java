package io.taruca.sandbox;

import io.taruca.testing.TableFormatContract;
import io.taruca.testing.Warehouse;
import java.io.IOException;

class HBaseFormatTest extends TableFormatContract {
    @Override
    protected Warehouse define() throws IOException {
        return Cluster.table(dir, Warehouse.merging("v string"))
                .set("type", "transaction")
                .set("format", "hbase")
                .set("createExternalTable", false)
                .set("warehouse", "file:" + dir.resolve("warehouse"));
    }

    @Override
    protected void writeBesideTaruca() throws Exception {
        HBaseTest.inHBase(
                Cluster.nameOf(table).replace('.', ':'), HBaseTest.put("a", System.currentTimeMillis(), "v", "theirs"));
    }
}
