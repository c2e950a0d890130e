package io.taruca.storage;

import io.taruca.common.Retry;
import io.taruca.common.ValueStyle;
import io.taruca.fs.Disks;
import io.taruca.fs.Location;
import io.taruca.table.Part;
import org.immutables.value.Value;

/** Where a table is, and how to reach it. */
@Value.Immutable(builder = false)
@ValueStyle
public interface Site {
    @Value.Parameter
    String database();

    @Value.Parameter
    String name();

    @Value.Parameter
    Location location();

    @Value.Parameter
    Disks disks();

    @Value.Parameter
    Retry retry();

    default Site of(Part part) {
        return ImmutableSite.of(database(), name() + part.suffix(), location().plus(part.suffix()), disks(), retry());
    }
}
