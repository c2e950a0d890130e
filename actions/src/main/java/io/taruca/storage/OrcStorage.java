package io.taruca.storage;

import io.taruca.table.ColumnType;
import io.taruca.table.Field;
import io.taruca.table.Format;
import io.taruca.table.Row;
import io.taruca.table.Shape;
import io.taruca.table.Table;
import io.taruca.value.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

final class OrcStorage extends FolderStorage {
    OrcStorage() {
        super(Format.ORC, "ORC");
    }

    @Override
    public RowWriter writer(OutputStream out, Shape shape, Table.Compression compression) throws IOException {
        return new OrcRowWriter(out, shape, compression);
    }

    @Override
    public List<ValueCheck> limits(Field field, Shape shape) {
        if (field.type().kind() == ColumnType.Kind.DATE
                && !shape.partitionedBy().contains(field.name())) {
            return Collections.singletonList(Limits.calendarGap());
        }
        if (!field.type().equals(ColumnType.TIMESTAMP)) {
            return Collections.emptyList();
        }
        ZoneId zone = shape.zone();
        long clockAt1970 = Row.micros(LocalDate.ofEpochDay(0).atStartOfDay(zone).toInstant());
        return Arrays.asList(
                Limits.oldTimestamps(),
                Limits.refusing(
                        micros -> micros < clockAt1970 && micros >= clockAt1970 - 999_000,
                        "is in the last second of 1969, which ORC reads back a second late"));
    }
}
