package io.taruca.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** A load, some maintenance or an undo, resolved under the lock into the renames that publish it. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableChange.class)
public abstract class Change {
    static final String FILE = "change.json";

    public abstract long sequence();

    public abstract String loadId();

    /** Later than every earlier change's, whatever the clocks say. */
    public abstract long timeMillis();

    /** The folder of the journal that becomes the payload: a staging folder, or what an earlier change moved aside. */
    public abstract String source();

    @JsonProperty("shape")
    public abstract TableSchema schema();

    /** The targets to move aside. */
    public abstract List<String> removals();

    public abstract List<Addition> additions();

    /** The targets that it has a say in. A later change to any of them blocks its undo. */
    public abstract Set<String> claims();

    /** The paths in the main table whose old content it takes out: scopes, and single files. */
    public abstract Set<String> replaced();

    /** The staged files of the main table. */
    public abstract List<DataFile> files();

    public abstract List<PartitionEffect> partitions();

    /** The inputs that it appends. */
    public abstract List<InputRecord> appended();

    /** For an undo, the change that it takes back. */
    public abstract @Nullable Long undoes();

    /** See {@link Plan#base}. */
    public abstract @Nullable String base();

    /** The same load's earlier changes that it takes back, oldest first. */
    public abstract List<Long> supersedes();

    /** In a merged table, each feed's latest day once it is published. */
    public abstract @Nullable Map<String, String> days();

    public abstract @Nullable MarkerEdit markerEdit();

    /** The {@link Maintenance#command} that it carries out or undoes. Null for a load and its undo. */
    public abstract @Nullable String command();

    /** The file that has the remaining rows of each {@link #replaced} file, by their paths, if a command left any. */
    public abstract Map<String, String> successors();

    /** The schema that an alteration or its undo replaces. */
    @JsonProperty("previousShape")
    public abstract @Nullable TableSchema previousSchema();

    public boolean isOf(StepName step) {
        return step.toString().equals(command());
    }

    /** The {@link #removals} that are renames. A format that commits its side tables takes their files out itself. */
    public List<String> movesAside() {
        return schema().format().traits().commitsSideTables() ? Collections.emptyList() : removals();
    }

    public boolean dropsSomething() {
        return !removals().isEmpty() || partitions().stream().anyMatch(PartitionEffect::drops);
    }

    /** Where one of {@link #files} lies until it is published. */
    public static Location staged(Location payload, DataFile file) {
        return Plan.stagedFolder(payload, file.role()).child(file.path());
    }

    public static boolean isWhole(Location payload, DataFile file) throws IOException {
        return staged(payload, file)
                .info()
                .filter(info -> info.size() == file.size())
                .isPresent();
    }
}
