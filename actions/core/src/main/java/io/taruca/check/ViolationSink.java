package io.taruca.check;

import java.io.IOException;

/** Takes the violations that reading finds, in no particular order, from all the threads of its engine. */
public interface ViolationSink {
    /** Past this many errors, reading on would tell the supplier nothing new. */
    int MAX_ERRORS = 100_000;

    /** Only a row's first violations repeat it, or a report would grow with the square of the columns. */
    int RECORDS_A_ROW = 5;

    /** {@code record} shows the whole row, or is empty. */
    void add(Violation violation, String record) throws IOException;

    /** Whether it has {@link #MAX_ERRORS} errors, so that reading may stop. */
    boolean hopeless();
}
