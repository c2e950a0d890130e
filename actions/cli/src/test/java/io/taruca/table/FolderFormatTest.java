package io.taruca.table;

import io.taruca.testing.TableFormatContract;
import io.taruca.testing.Warehouse;
import java.io.IOException;

class FolderFormatTest extends TableFormatContract {
    @Override
    protected Warehouse define() {
        return new Warehouse(dir, Warehouse.replacing("v string"));
    }

    @Override
    protected void writeBesideTaruca() throws IOException {
        table.plant("p=a/theirs.parquet", "v string", "theirs");
    }
}
