package io.taruca.iceberg;

import io.taruca.testing.IcebergRows;
import io.taruca.testing.TableFormatContract;
import io.taruca.testing.Warehouse;
import java.io.IOException;

class IcebergFormatTest extends TableFormatContract {
    @Override
    protected Warehouse define() {
        return new Warehouse(dir, Warehouse.replacing("v string")).set("format", "iceberg");
    }

    @Override
    protected void writeBesideTaruca() throws IOException {
        IcebergRows.appendTheirs(IcebergRows.table(table.location()), "a", "theirs");
    }
}
