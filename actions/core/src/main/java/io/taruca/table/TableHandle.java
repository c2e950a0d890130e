package io.taruca.table;

import io.taruca.common.Retry;
import io.taruca.common.ValueStyle;
import io.taruca.config.Settings;
import io.taruca.data.TableRole;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import org.immutables.value.Value;

/** Where a table is, and how to reach it. */
@Value.Immutable(builder = false)
@ValueStyle
public interface TableHandle {
    @Value.Parameter
    String database();

    @Value.Parameter
    String name();

    @Value.Parameter
    Location location();

    @Value.Parameter
    FileSystems fileSystems();

    @Value.Parameter
    Settings settings();

    default Retry retry() {
        return settings().retry();
    }

    /** That of one of its side tables, or its own. */
    default TableHandle of(TableRole role) {
        return ImmutableTableHandle.of(
                database(), name() + role.suffix(), location().plus(role.suffix()), fileSystems(), settings());
    }
}
