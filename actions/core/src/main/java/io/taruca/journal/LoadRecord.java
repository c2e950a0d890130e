package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** The audit record of one load. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableLoadRecord.class)
public abstract class LoadRecord {
    public static final String DONE = "done";
    public static final String FAILED = "failed";
    public static final String OFF = "off";

    /** How far its latest attempt has come. A load between drop and write is still staged. */
    public enum Stage {
        NONE,
        STAGED,
        REVERTED,
        PUBLISHED,
        SKIPPED,
        UNDONE;

        public boolean unpublished() {
            return this == NONE || this == STAGED || this == REVERTED;
        }
    }

    public static LoadRecord start(String loadId, String user, Instant now) {
        return ImmutableLoadRecord.builder()
                .loadId(loadId)
                .user(user)
                .startedAt(now.toString())
                .updatedAt(now.toString())
                .stage(Stage.NONE)
                .attempt("")
                .definition("")
                .engine("")
                .counts(Counts.none())
                .build();
    }

    public abstract String loadId();

    public abstract String user();

    public abstract String startedAt();

    public abstract String updatedAt();

    public abstract Stage stage();

    /** The name of its staging folder. */
    public abstract String attempt();

    /** See {@link Plan#definition}. */
    public abstract String definition();

    public abstract String engine();

    public abstract List<InputRecord> inputs();

    public abstract Counts counts();

    public abstract List<PartitionEffect> partitions();

    /** The state of each step that has run, by its name. */
    public abstract Map<String, String> steps();

    /** The first line of its error, until the step that failed succeeds. */
    public abstract @Nullable String error();

    /** Its changes that have not been undone, oldest first. */
    public abstract List<Long> sequences();

    /** Its business date. */
    public abstract @Nullable String day();

    /** Whose day it is. Empty or null if the load named no feed. */
    public abstract @Nullable String feed();

    /** What its steps have warned of, without any row's values. */
    public abstract Set<String> warnings();

    /** The input of its latest validation, if that failed. */
    public abstract List<String> refusedFiles();

    /** Set if it records a delete, a compaction or an alteration, and no load. */
    public abstract @Nullable Maintenance maintenance();

    public ImmutableLoadRecord edit() {
        return ImmutableLoadRecord.copyOf(this);
    }

    public ImmutableLoadRecord withStep(StepName step, String state) {
        Map<String, String> steps = new LinkedHashMap<>(steps());
        steps.put(step.toString(), state);
        return edit().withSteps(steps).withError(steps.containsValue(FAILED) ? error() : null);
    }

    public ImmutableLoadRecord withFailure(StepName step, TarucaException failure) {
        return withStep(step, FAILED).withError(failure.withoutValues().firstLine());
    }

    public boolean is(StepName step, String state) {
        return state.equals(steps().get(step.toString()));
    }

    public boolean isLatest(long sequence) {
        return !sequences().isEmpty() && sequences().get(sequences().size() - 1) == sequence;
    }

    public String status() {
        String error = error();
        // A refused new attempt leaves the earlier one as it was.
        boolean onlyRefusedAgain = !stage().unpublished()
                && is(StepName.VALIDATE_PARTITIONS, FAILED)
                && Collections.frequency(steps().values(), FAILED) == 1;
        if (error != null && !onlyRefusedAgain) {
            boolean refusal = Arrays.stream(ErrorCode.values())
                    .anyMatch(code -> code.kind() != ErrorCode.Kind.SYSTEM && error.startsWith(code + ":"));
            return refusal && stage().unpublished() ? "refused" : "failed";
        }
        if (stage() != Stage.PUBLISHED) {
            return Texts.lower(stage().name());
        }
        Maintenance maintenance = maintenance();
        if (maintenance != null) {
            return maintenance.status();
        }
        if (attempt().isEmpty()) {
            return "undo";
        }
        return storedNothing() ? "skipped" : "loaded";
    }

    /** Whether it had no rows, or is a merge that found every row as the table had it. */
    private boolean storedNothing() {
        if (counts().lackRows()) {
            return true;
        }
        return counts().rowsWritten() + counts().rowsRejected() + counts().rowsWarned() == 0
                && Long.valueOf(0).equals(counts().rowsDeleted())
                && partitions().isEmpty()
                && sequences().size() <= 1;
    }

    /** As a run that stored nothing reports it. */
    public LoadRecord asSkipped() {
        return edit().withStage(Stage.SKIPPED).withCounts(Counts.none()).withPartitions();
    }
}
