package io.taruca.check;

import io.taruca.definition.Severity;
import java.io.IOException;
import java.util.List;

/** Takes the violations that reading finds, in no particular order, from all the threads of its engine. */
public interface ViolationSink {
    /** Past this many errors, reading on would tell the supplier nothing new. */
    int MAX_ERRORS = 100_000;

    /** Only a row's first violations repeat it, or a report would grow with the square of the columns. */
    int RECORDS_A_ROW = 5;

    /** {@code record} shows the whole row, or is empty. */
    void add(Violation violation, String record) throws IOException;

    /** Adds the violations of the row that {@code record} shows, and returns the gravest of their severities. */
    default Severity addOfRow(List<Violation> violations, String record) throws IOException {
        Severity gravest = Severity.WARN;
        for (int i = 0; i < violations.size(); i++) {
            Violation violation = violations.get(i);
            add(violation, i < RECORDS_A_ROW ? record : "");
            gravest = violation.severity().compareTo(gravest) < 0 ? violation.severity() : gravest;
        }
        return gravest;
    }

    /** Whether it has {@link #MAX_ERRORS} errors, so that reading may stop. */
    boolean hopeless();
}
