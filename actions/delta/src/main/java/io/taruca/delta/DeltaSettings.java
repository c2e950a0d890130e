package io.taruca.delta;

import static java.util.stream.Collectors.toList;

import io.delta.standalone.DeltaLog;
import io.delta.standalone.Snapshot;
import io.delta.standalone.actions.Metadata;
import io.delta.standalone.internal.DeltaConfigs;
import io.delta.standalone.internal.SnapshotImpl;
import io.delta.standalone.internal.exception.DeltaErrors;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** What a Delta table's own protocol and properties allow. */
final class DeltaSettings {
    private static final int WRITER_VERSION = 2;
    private static final int INDEXED_COLUMNS = 32;

    private DeltaSettings() {}

    /** The table as it is now, unless it needs features that Taruca would not keep to. */
    static Snapshot supported(Supplier<DeltaLog> log, Location table) {
        try {
            SnapshotImpl snapshot = (SnapshotImpl) log.get().update();
            if (snapshot.protocol().getMinWriterVersion() > WRITER_VERSION) {
                throw unsupported(table);
            }
            return snapshot;
        } catch (Exception e) {
            if (e instanceof DeltaErrors.InvalidProtocolVersionException) {
                throw unsupported(table);
            }
            throw TarucaException.from(e);
        }
    }

    private static TarucaException unsupported(Location table) {
        return new TarucaException(
                ErrorCode.TABLE_UNSUPPORTED,
                "the Delta table at " + table
                        + " needs more than reader version 1 and writer version 2, as constraints, generated columns, a change feed, column mapping and deletion vectors do.",
                "Load into a Delta table without those features.");
    }

    static void checkMayRemove(Metadata metadata, Location table) {
        if (Boolean.parseBoolean(metadata.getConfiguration().get("delta.appendOnly"))) {
            throw new TarucaException(
                    ErrorCode.TABLE_UNSUPPORTED,
                    "the Delta table at " + table + " has delta.appendOnly = true, and this would take rows out of it.",
                    "Append with dropBeforeInsert = false, or have the table's owner unset that property.");
        }
    }

    /** The columns that have statistics, by a table's {@code properties}. */
    static List<String> indexedColumns(Map<String, String> properties, TableSchema schema) {
        Stream<String> columns = schema.dataFields().stream().map(Field::name);
        String named = properties.get("delta.dataSkippingStatsColumns");
        if (named != null) {
            List<String> names = Arrays.asList(StringUtils.split(Texts.lower(named), ", `\t\r\n"));
            return columns.filter(names::contains).collect(toList());
        }
        int count = NumberUtils.toInt(properties.get("delta.dataSkippingNumIndexedCols"), INDEXED_COLUMNS);
        return columns.limit(count < 0 ? Long.MAX_VALUE : count).collect(toList());
    }

    /** Readers of earlier versions count on the table's own retention, if it states a longer one. */
    static Duration retention(Metadata metadata, Duration stated) {
        String own = metadata.getConfiguration().get("delta.deletedFileRetentionDuration");
        return own == null
                ? stated
                : ObjectUtils.max(
                        stated,
                        Duration.ofMillis(DeltaConfigs.getMilliSeconds(DeltaConfigs.parseCalendarInterval(own))));
    }
}
