package io.taruca.delta;

import io.delta.standalone.Operation;
import io.delta.standalone.actions.AddFile;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.TableFormatContract;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Map;

class DeltaFormatTest extends TableFormatContract {
    @Override
    protected Warehouse define() {
        return new Warehouse(dir, Warehouse.replacing("v string")).set("format", "delta");
    }

    @Override
    protected void writeBesideTaruca() throws IOException {
        String path = "p=a/theirs.parquet";
        table.plant(path, "v string", "theirs");
        long size = table.location().child(path).info().orElseThrow().size();
        DeltaRows.log(table.location())
                .startTransaction()
                .commit(
                        List.of(new AddFile(path, Map.of("p", "a"), size, 0, true, null, null)),
                        new Operation(Operation.Name.WRITE),
                        "another tool");
    }
}
