package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.common.ValueStyle;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    public ImmutableLoadRecord edit() {
        return ImmutableLoadRecord.copyOf(this);
    }

    public ImmutableLoadRecord withStep(StepName step, String state) {
        Map<String, String> steps = new LinkedHashMap<>(steps());
        steps.put(step.toString(), state);
        return edit().withSteps(steps).withError(steps.containsValue(FAILED) ? error() : null);
    }

    public ImmutableLoadRecord withFailure(StepName step, TarucaException failure) {
        return withStep(step, FAILED).withError(failure.firstLine());
    }

    public boolean is(StepName step, String state) {
        return state.equals(steps().get(step.toString()));
    }

    public boolean isLatest(long sequence) {
        return !sequences().isEmpty() && sequences().get(sequences().size() - 1) == sequence;
    }

    public String status() {
        String error = error();
        if (error != null) {
            boolean system =
                    ErrorCode.valueOf(error.substring(0, error.indexOf(':'))).kind() == ErrorCode.Kind.SYSTEM;
            return system || stage() == Stage.PUBLISHED ? "failed" : "refused";
        }
        return stage() == Stage.PUBLISHED ? "loaded" : Texts.lower(stage().name());
    }
}
