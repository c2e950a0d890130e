package io.taruca.common;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** An error for a person: a line with the code and cause, then whether the table changed and what to do. */
public final class TarucaException extends RuntimeException {
    public static final String UNCHANGED = "Nothing was changed.";
    private static final long serialVersionUID = 1L;
    /** Oozie cuts an error message at 500 characters. */
    private static final int MAX_FIRST_LINE = 480;

    private static final Pattern NO_LOGIN =
            Pattern.compile("GSS|cannot authenticate via|SIMPLE auth|AuthenticationException|No valid credentials");

    private static final Pattern ROW_KEY = Pattern.compile("(?<=\\brow )'.*'|(?<=\\brow=).*");

    private final ErrorCode code;
    private final String problem;
    private final String effect;
    private final String advice;
    private final boolean unexplained;

    public TarucaException(ErrorCode code, String problem, String advice) {
        this(code, problem, UNCHANGED, advice, null, false);
    }

    public TarucaException(ErrorCode code, String problem, String advice, Throwable cause) {
        this(code, problem, UNCHANGED, advice, cause, false);
    }

    private TarucaException(
            ErrorCode code,
            String problem,
            String effect,
            String advice,
            @Nullable Throwable cause,
            boolean unexplained) {
        super(
                Texts.shorten(code + ": " + Texts.oneLine(Texts.withValues(problem)), MAX_FIRST_LINE) + "\n"
                        + Texts.printableLines(effect + " " + Texts.withValues(advice)),
                cause);
        this.code = code;
        this.problem = problem;
        this.effect = effect;
        this.advice = advice;
        this.unexplained = unexplained;
    }

    /** Gives any failure a code. One that has a code already, even as a cause, keeps it. */
    public static TarucaException from(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof TarucaException) {
                return (TarucaException) cause;
            }
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return ofServer(
                    ErrorCode.STORAGE_FAILED,
                    withRowKeyMarked(Texts.describe(failure)),
                    "Check the free space, quota and permissions there, then run the step again.",
                    failure);
        }
        Throwable cause =
                failure instanceof ExecutionException && failure.getCause() != null ? failure.getCause() : failure;
        String advice = "Run it again with --verbose and report the trace.";
        if (cause instanceof OutOfMemoryError) {
            advice = "Give it more memory (TARUCA_OPTS=-Xmx, or launcherMemory under Oozie), then run the step again.";
        } else if (cause instanceof LinkageError) {
            advice =
                    "A library is missing or has another version. Check oozie.sparkJars and the class path, and run 'taruca deploy' again.";
        }
        // An exception that nobody expected may quote what it was given.
        String problem = cause instanceof VirtualMachineError || cause instanceof LinkageError
                ? cause.toString()
                : cause.getClass().getName() + ": " + Texts.confidential(String.valueOf(cause.getMessage()));
        return new TarucaException(ErrorCode.INTERNAL, problem, advice, failure);
    }

    /** HBase's client names the row that it was at. */
    private static String withRowKeyMarked(String message) {
        Matcher row = ROW_KEY.matcher(message);
        return row.find()
                ? message.substring(0, row.start()) + Texts.confidential(row.group()) + message.substring(row.end())
                : message;
    }

    /** A server's failure. It gets the {@code usual} advice, unless the server wanted a Kerberos login. */
    public static TarucaException ofServer(ErrorCode code, String problem, String usual, Throwable failure) {
        boolean login = ExceptionUtils.getThrowableList(failure).stream()
                .anyMatch(cause -> NO_LOGIN.matcher(cause.toString()).find());
        String advice = login
                ? "Get a Kerberos ticket with kinit, and point HADOOP_CONF_DIR at the cluster's files. Under Oozie, list the server in oozie.credentials and deploy."
                : usual;
        return new TarucaException(code, problem, UNCHANGED, advice, failure, !login);
    }

    /** For a cause whose text may hold a secret. */
    public TarucaException withoutCause() {
        return new TarucaException(code, problem, effect, advice, null, unexplained);
    }

    /** As Oozie, a launcher's log and the history may have it. */
    public TarucaException withoutValues() {
        return new TarucaException(
                code, Texts.withoutValues(problem), effect, Texts.withoutValues(advice), null, unexplained);
    }

    /** The same error, from a point at which the table is not as it was. */
    public TarucaException withEffect(String newEffect) {
        return changedNothing() ? new TarucaException(code, problem, newEffect, advice, getCause(), unexplained) : this;
    }

    public ErrorCode code() {
        return code;
    }

    /** Its rows' values are still marked, as {@link Texts#value} marks them. */
    public String problem() {
        return problem;
    }

    public String advice() {
        return advice;
    }

    /** Whether a server failed for a reason that Taruca does not know, so that the advice is only to look and retry. */
    public boolean unexplained() {
        return unexplained;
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
