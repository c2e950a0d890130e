package io.taruca.table;

import io.taruca.config.Format;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.Limits;
import io.taruca.fileformat.OrcRowWriter;
import io.taruca.fileformat.RowWriter;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

final class OrcStorage extends FolderFormat {
    OrcStorage() {
        super(Format.ORC);
    }

    @Override
    public RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression)
            throws IOException {
        return new OrcRowWriter(out, schema, compression);
    }

    @Override
    public long writerBytesAColumn() {
        return 48 << 10;
    }

    @Override
    Optional<ValueCheck> timestampLimit(ZoneId zone) {
        long clockAt1970 = Row.micros(LocalDate.ofEpochDay(0).atStartOfDay(zone).toInstant());
        return Optional.of(Limits.refusing(
                micros -> micros < clockAt1970 && micros >= clockAt1970 - 999_000,
                "is in the last second of 1969, which ORC reads back a second late"));
    }

    @Override
    Optional<ValueCheck> dateLimit() {
        long first = LocalDate.of(1582, 10, 5).toEpochDay();
        return Optional.of(Limits.refusing(
                day -> day >= first && day < first + 10,
                "is one of the ten days of 1582 that Spark's ORC reader lacks"));
    }
}
