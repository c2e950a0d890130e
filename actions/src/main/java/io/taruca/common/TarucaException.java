package io.taruca.common;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import javax.annotation.Nullable;

/** An error for a person: a line with the code and cause, then whether the table changed and what to do. */
public final class TarucaException extends RuntimeException {
    public static final String UNCHANGED = "Nothing was changed.";
    private static final long serialVersionUID = 1L;
    /** Oozie cuts an error message at 500 characters. */
    private static final int MAX_FIRST_LINE = 480;

    private final ErrorCode code;
    private final String problem;
    private final String effect;
    private final String advice;

    public TarucaException(ErrorCode code, String problem, String advice) {
        this(code, problem, UNCHANGED, advice, null);
    }

    public TarucaException(ErrorCode code, String problem, String advice, Throwable cause) {
        this(code, problem, UNCHANGED, advice, cause);
    }

    private TarucaException(ErrorCode code, String problem, String effect, String advice, @Nullable Throwable cause) {
        super(
                Texts.shorten(code + ": " + Texts.oneLine(problem), MAX_FIRST_LINE) + "\n" + effect + " " + advice,
                cause);
        this.code = code;
        this.problem = problem;
        this.effect = effect;
        this.advice = advice;
    }

    /** Gives any failure a code. One that has a code already, even as a cause, keeps it. */
    public static TarucaException from(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TarucaException) {
                return (TarucaException) cause;
            }
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return new TarucaException(
                    ErrorCode.STORAGE_FAILED,
                    Texts.describe(failure),
                    "Check the free space, quota and permissions there, then run the step again.",
                    failure);
        }
        String advice = failure instanceof OutOfMemoryError
                ? "Give it more memory (TARUCA_OPTS=-Xmx, or launcherMemory under Oozie), then run the step again."
                : "Run it again with --verbose and report the trace.";
        return new TarucaException(ErrorCode.INTERNAL, failure.toString(), advice, failure);
    }

    /** The same error, from a point at which the table is not as it was. */
    public TarucaException withEffect(String newEffect) {
        return changedNothing() ? new TarucaException(code, problem, newEffect, advice, getCause()) : this;
    }

    public ErrorCode code() {
        return code;
    }

    public String problem() {
        return problem;
    }

    public String advice() {
        return advice;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }

    public String firstLine() {
        return getMessage().substring(0, getMessage().indexOf('\n'));
    }

    public boolean changedNothing() {
        return effect.equals(UNCHANGED);
    }
}
