package io.taruca.table;

import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.AvroRowWriter;
import io.taruca.fileformat.Limits;
import io.taruca.fileformat.RowWriter;
import io.taruca.parse.ValueCheck;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;

final class AvroStorage extends FolderFormat {
    AvroStorage() {
        super(Format.AVRO);
    }

    @Override
    public RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression)
            throws IOException {
        return new AvroRowWriter(out, schema, compression);
    }

    @Override
    Optional<ValueCheck> timestampLimit(ZoneId zone) {
        return Optional.of(Limits.refusing(
                micros -> micros % 1000 != 0, "is finer than the milliseconds that Hive reads from Avro"));
    }

    @Override
    Optional<ValueCheck> dateLimit() {
        long firstGregorianDay = LocalDate.of(1582, 10, 15).toEpochDay();
        return Optional.of(Limits.refusing(
                day -> day < firstGregorianDay,
                "is before 1582-10-15, where Spark and Hive read Avro's dates differently"));
    }

    /** Avro has no narrower integer. */
    @Override
    public ColumnType declaredType(ColumnType type) {
        return type.kind() == ColumnType.Kind.TINYINT || type.kind() == ColumnType.Kind.SMALLINT
                ? ColumnType.INT
                : type;
    }
}
