package io.taruca.table;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import java.util.Optional;
import javax.annotation.Nullable;

/** How a commit ended. */
public final class CommitResult {
    public enum Outcome {
        COMMITTED,
        /** Another writer came first, and nothing was committed. The load may be resolved again and retried. */
        CONFLICT,
        /** It failed while it may have been taking effect. Nothing is taken back until the table has been asked. */
        UNKNOWN,
        /** A server has not answered, and may still carry it out. Nothing is taken back: the next run commits it again. */
        UNANSWERED
    }

    public static final String IN_DOUBT =
            "It is not known whether the rows are in the table. Nothing is lost, and a rerun finds out.";

    private final Outcome outcome;
    private final @Nullable TarucaException failure;

    private CommitResult(Outcome outcome, @Nullable TarucaException failure) {
        this.outcome = outcome;
        this.failure = failure;
    }

    public static CommitResult committed() {
        return new CommitResult(Outcome.COMMITTED, null);
    }

    public static CommitResult conflict(String problem) {
        return new CommitResult(
                Outcome.CONFLICT, new TarucaException(ErrorCode.WRITE_CONFLICT, problem, "Run the step again."));
    }

    public static CommitResult unknown(Exception cause) {
        return new CommitResult(Outcome.UNKNOWN, TarucaException.from(cause));
    }

    public static CommitResult unanswered(Exception cause) {
        return new CommitResult(Outcome.UNANSWERED, TarucaException.from(cause).withEffect(IN_DOUBT));
    }

    public Outcome outcome() {
        return outcome;
    }

    /** What to tell the operator. Empty if it was committed. */
    public Optional<TarucaException> failure() {
        return Optional.ofNullable(failure);
    }
}
