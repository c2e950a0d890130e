package io.taruca.spark;

import static java.util.stream.Collectors.toList;

import io.taruca.check.ImmutableViolation;
import io.taruca.check.Violation;
import io.taruca.check.ViolationSink;
import io.taruca.common.ErrorCode;
import io.taruca.config.Format;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Severity;
import io.taruca.io.Location;
import io.taruca.spill.Appender;
import io.taruca.spill.RowStore;
import io.taruca.spill.StoreLayout;
import java.io.Closeable;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** A task's violations, held as rows until the driver takes them. */
final class TaskViolations implements ViolationSink, Closeable {
    private static final TableSchema SCHEMA = ImmutableTableSchema.builder()
            .format(Format.PARQUET)
            .merged(false)
            .timestampZone("UTC")
            .fields(Stream.of("subject", "severity", "code", "description", "advice", "record")
                    .map(name -> Field.of(name, ColumnType.STRING))
                    .collect(toList()))
            .build();

    private final RowStore violations = newStore();
    private final Appender appender = violations.appender();
    private final Row row = new Row(SCHEMA.fields().size());

    private int errors;

    private static RowStore newStore() {
        return new RowStore(StoreLayout.ofWholeRows("violations", SCHEMA), RowStore.SMALL_SHARE);
    }

    @Override
    public void add(Violation violation, String record) throws IOException {
        errors += violation.severity() == Severity.ERROR ? 1 : 0;
        row.setOrigin(violation.origin());
        row.setString(0, violation.subject());
        row.setString(1, violation.severity().name());
        row.setString(2, violation.code().name());
        row.setString(3, violation.description());
        row.setString(4, violation.advice());
        row.setString(5, record);
        appender.lane("").add(row);
    }

    /** Gives {@code violationSink} the violations in a file that a task saved from {@link #violations}. */
    static void replay(Location file, ViolationSink violationSink) throws IOException {
        StoreFile.forEachRow(file, newStore(), saved -> {
            IntFunction<String> text = column -> saved.text(column, ColumnType.STRING, ZoneOffset.UTC);
            violationSink.add(
                    ImmutableViolation.of(
                            saved.origin(),
                            text.apply(0),
                            Severity.valueOf(text.apply(1)),
                            ErrorCode.valueOf(text.apply(2)),
                            text.apply(3),
                            text.apply(4)),
                    text.apply(5));
        });
    }

    @Override
    public boolean hopeless() {
        return errors >= MAX_ERRORS;
    }

    RowStore violations() throws IOException {
        appender.flush();
        return violations;
    }

    @Override
    public void close() throws IOException {
        violations.close();
    }
}
