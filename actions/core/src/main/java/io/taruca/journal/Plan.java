package io.taruca.journal;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.config.Config;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** What one validation staged. It never changes, and is all that is needed to publish it. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutablePlan.class)
public abstract class Plan {
    static final String FILE = "plan.json";
    /** A staged file lies at this, followed by its target. */
    private static final String DATA = "data";

    public abstract String loadId();

    /** The name of its staging folder. */
    public abstract String attempt();

    @JsonProperty("shape")
    public abstract TableSchema schema();

    /** A hash of the table definition, which tells a rerun from a load that would now give other rows. */
    public abstract String definition();

    public abstract int dropDepth();

    /** Whether its files count as loaded afterwards, so that they are not appended twice. */
    public abstract boolean appends();

    /** Whether it was staged whatever the table held already. */
    public abstract boolean forced();

    public abstract String engine();

    public abstract List<InputRecord> inputs();

    public abstract Counts counts();

    /** The paths that it replaces, with all beneath them. The empty path is a whole unpartitioned table. */
    public abstract Set<String> scopes();

    public abstract List<DataFile> files();

    /** The stored files that a merge has rewritten, outside its scopes. */
    public abstract List<DataFile> rewritten();

    /** The table's sequence number when a merge read it, as {@link #baseSequenceOf} gives it. */
    public abstract @Nullable Long baseSequence();

    /** The fingerprint of the snapshot that it read: a merge's whole table, or an append's {@link #reached} partitions. */
    public abstract @Nullable String base();

    /** The partitions in which the input has rows, changed or not, if it was held against stored rows. */
    public abstract Set<String> reached();

    /** The {@link Config#loadSettings} with which it is prepared again. */
    public abstract Map<String, String> settings();

    public abstract @Nullable String day();

    public abstract @Nullable String feed();

    /**
     * Negative, so that a release which knows no {@link #rewritten} files prepares the merge again. It would otherwise
     * leave those beside their new versions.
     */
    public static long baseSequenceOf(Head head) {
        return -1 - head.sequence();
    }

    public List<DataFile> mainFiles() {
        return files().stream().filter(file -> file.role() == TableRole.MAIN).collect(toList());
    }

    public List<DataFile> sideFiles() {
        return files().stream().filter(file -> file.role() != TableRole.MAIN).collect(toList());
    }

    public List<InputRecord> loadedInputs() {
        return inputs().stream()
                .filter(input -> input.alreadyLoadedBy() == null)
                .collect(toList());
    }

    /** Whether other loads have appended all of its files, so that it has nothing to publish. */
    public boolean skipsEveryFile() {
        return !inputs().isEmpty() && loadedInputs().isEmpty();
    }

    /** Whether it has no rows. It is published all the same, which creates a new table and writes the markers. */
    public boolean emptyDelivery() {
        return counts().lackRows() && !skipsEveryFile();
    }

    static String stagedPath(String target) {
        return DATA + target;
    }

    /** Where the files of one table are staged, beneath their partitions' folders. On an object store, that is where they stay. */
    public static Location stagedFolder(Location staging, TableRole role) {
        return staging.objectStore()
                ? filesOf(staging.name(), staging.parent().parent().parent().plus(role.suffix()))
                : staging.child(stagedPath(role.target("")));
    }

    /** The folder in {@code table} for the files that an attempt writes at their final names. */
    public static Location filesOf(String attempt, Location table) {
        return table.child(DATA).child(attempt);
    }

    /** Outside the staging folder: an abandoned Spark task could create that again after it has moved. */
    public static Location scratchOf(Location staging) {
        return staging.plus("-scratch");
    }

    /** For an attempt that no load has adopted. */
    public static void deleteStaged(Location staging, Collection<TableRole> filled) throws IOException {
        for (TableRole role : filled) {
            stagedFolder(staging, role).delete();
        }
        staging.delete();
    }

    public void saveIn(Location staging) throws IOException {
        staging.child(FILE).writeText(JournalJson.write(this));
    }

    /** Makes its files outlast a power cut. */
    public void sync(Location staging) throws IOException {
        staging.parent()
                .sync(files().stream()
                        .map(file -> staging.name() + "/" + stagedPath(file.target()))
                        .collect(toList()));
    }

    /** The first staged file that is missing or has another size. */
    public Optional<String> damage(Location staging) throws IOException {
        for (DataFile file : files()) {
            if (!Change.isWhole(staging, file)) {
                return Optional.of(file.path());
            }
        }
        return Optional.empty();
    }

    public static TarucaException damaged(String what) {
        return new TarucaException(
                ErrorCode.STAGING_DAMAGED,
                "the staged data of " + what + " is missing or incomplete.",
                "Run the load again from validate-partitions.");
    }
}
