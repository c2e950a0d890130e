package io.taruca.check;

import io.taruca.common.ErrorCode;
import io.taruca.data.Row;
import io.taruca.definition.Severity;
import io.taruca.spill.Origins;
import java.util.Optional;
import java.util.function.Function;

/** The rows that break one rule that can be judged only after all are read. */
public final class ViolatingRows {
    private final Origins rows;
    private final String subject;
    private final Severity severity;
    private final ErrorCode code;
    private final String advice;
    private final Function<Row, String> description;

    public ViolatingRows(
            Origins rows,
            String subject,
            Severity severity,
            ErrorCode code,
            String advice,
            Function<Row, String> description) {
        this.rows = rows;
        this.subject = subject;
        this.severity = severity;
        this.code = code;
        this.advice = advice;
        this.description = description;
    }

    public Origins rows() {
        return rows;
    }

    public Optional<Violation> of(Row row) {
        return rows.contains(row.origin())
                ? Optional.of(
                        ImmutableViolation.of(row.origin(), subject, severity, code, description.apply(row), advice))
                : Optional.empty();
    }
}
