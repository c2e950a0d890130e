package io.taruca.feed;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileInfo;
import io.taruca.journal.Journal;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.StepName;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A table's records, newest first. It lists them once and reads only those that are asked for, so a long history costs little. */
final class LoadHistory {
    private static final String SUFFIX = ".json";

    private final Journal journal;
    private final TableDefinition table;
    private final Log log;
    private final List<FileInfo> files;
    private final Map<String, Optional<LoadRecord>> records = new ConcurrentHashMap<>();

    LoadHistory(Journal journal, TableDefinition table, Log log) throws IOException {
        this.log = log;
        this.journal = journal;
        this.table = table;
        this.files = journal.recordFiles().stream()
                .filter(file -> file.name().endsWith(SUFFIX))
                .sorted(Comparator.comparingLong(FileInfo::modifiedMillis).reversed())
                .collect(toList());
    }

    Journal journal() {
        return journal;
    }

    /** One damaged record must not hide the other feeds. */
    Optional<LoadRecord> record(String loadId) {
        return records.computeIfAbsent(loadId, id -> {
            try {
                return journal.record(id);
            } catch (IOException e) {
                log.warn("Load " + id + " of " + table.qualifiedName() + " does not count: " + Texts.describe(e));
                return Optional.empty();
            }
        });
    }

    /** The records that have changed since then. */
    Stream<LoadRecord> since(Instant time) {
        long millis = time.toEpochMilli();
        return files.stream()
                .filter(file -> file.modifiedMillis() >= millis)
                .map(file -> record(StringUtils.removeEnd(file.name(), SUFFIX)).orElse(null))
                .filter(Objects::nonNull);
    }

    /** As {@link #since}, of the loads whose rows are in the table. */
    Stream<LoadRecord> loadsSince(Instant time) {
        return since(time).filter(LoadHistory::hasRowsIn);
    }

    /** True as well of a load that had no rows, or whose files another load had appended. */
    static boolean hasRowsIn(LoadRecord load) {
        return load.maintenance() == null
                && !load.attempt().isEmpty()
                && (load.stage() == LoadRecord.Stage.PUBLISHED || load.stage() == LoadRecord.Stage.SKIPPED);
    }

    /** Whether nothing is left to do for a load that {@link #hasRowsIn}. A later load brings the catalogs in line for it too. */
    boolean isFinished(LoadRecord load) {
        boolean onlyCatalogsFailed = load.steps().entrySet().stream()
                .filter(step -> step.getValue().equals(LoadRecord.FAILED))
                .allMatch(step -> Arrays.stream(CatalogKind.values())
                        .anyMatch(kind -> StepName.metadata(kind).toString().equals(step.getKey())));
        return ranEveryStep(load)
                || (onlyCatalogsFailed
                        && !StringUtils.startsWith(load.error(), ErrorCode.PARTITION_ELSEWHERE.name())
                        && hasWholeLoadSince(Instant.parse(load.updatedAt())));
    }

    boolean hasWholeLoadSince(Instant time) {
        return loadsSince(time).anyMatch(this::ranEveryStep);
    }

    private boolean ranEveryStep(LoadRecord load) {
        return load.error() == null
                && Arrays.stream(CatalogKind.values())
                        .filter(table::registers)
                        .allMatch(kind -> load.is(StepName.metadata(kind), LoadRecord.DONE));
    }
}
