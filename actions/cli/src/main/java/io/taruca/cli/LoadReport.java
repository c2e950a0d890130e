package io.taruca.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.data.TableRole;
import io.taruca.definition.TableDefinition;
import io.taruca.journal.Change;
import io.taruca.journal.Counts;
import io.taruca.journal.LoadRecord;
import io.taruca.step.Context;
import io.taruca.step.StepResult;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javax.annotation.Nullable;

/** A load's outcome, for people and for programs. */
final class LoadReport {
    private static final int PARTITIONS_SHOWN = 200;

    private LoadReport() {}

    private static String status(LoadRecord load) {
        return load.stage() == LoadRecord.Stage.STAGED ? "planned" : load.status();
    }

    static ObjectNode summary(LoadRecord load) {
        ObjectNode report = Json.MAPPER
                .createObjectNode()
                .put("loadId", load.loadId())
                .put("status", status(load))
                .put("engine", load.engine());
        if (load.day() != null) {
            report.put("day", load.day());
        }
        report.setAll(Json.MAPPER.<ObjectNode>valueToTree(load.counts()));
        if (load.maintenance() != null) {
            report.setAll(Json.MAPPER.<ObjectNode>valueToTree(load.maintenance()));
        }
        report.set("partitions", Json.MAPPER.valueToTree(load.partitions()));
        report.set("warnings", Json.MAPPER.valueToTree(load.warnings()));
        return report;
    }

    /** The record of a run that failed after it had changed the table. */
    static @Nullable LoadRecord publishedDespite(TarucaException failure, Context context) {
        try {
            return failure.changedNothing()
                    ? null
                    : context.journal()
                            .record(context.loadId())
                            .filter(record -> !record.stage().unpublished())
                            .orElse(null);
        } catch (IOException e) {
            // The failure itself says more.
            return null;
        }
    }

    static boolean isPending(LoadRecord load, Optional<Change> pending) {
        return load.error() == null
                && pending.filter(change -> change.loadId().equals(load.loadId()))
                        .isPresent();
    }

    static String json(LoadRecord load, Optional<Change> pending) {
        return Json.write(state(load, pending));
    }

    /** Of a step after validation. One that was given no load has only its own status and warnings. */
    static String json(String stepStatus, StepResult result, Optional<Change> pending) {
        ObjectNode report = result.load().map(load -> state(load, pending)).orElseGet(Json.MAPPER::createObjectNode);
        Set<String> warnings =
                new LinkedHashSet<>(result.load().map(LoadRecord::warnings).orElse(Collections.emptySet()));
        warnings.addAll(result.warnings());
        report.set("warnings", Json.MAPPER.valueToTree(warnings));
        return Json.write(report.put("stepStatus", stepStatus));
    }

    private static ObjectNode state(LoadRecord load, Optional<Change> pending) {
        ObjectNode report = summary(load);
        if (isPending(load, pending)) {
            report.put("status", "pending");
        }
        load.inputs().stream()
                .filter(input -> input.alreadyLoadedBy() != null)
                .forEach(input -> report.withArray("skippedFiles").add(input.uri()));
        return report;
    }

    static String json(LoadRecord load, TarucaException failure) {
        boolean refused =
                failure.code().kind() != ErrorCode.Kind.SYSTEM && load.stage().unpublished();
        return Json.write(summary(load)
                .put("status", refused ? "refused" : "failed")
                .put("code", failure.code().name())
                .put("error", failure.firstLine())
                .put(
                        "advice",
                        failure.getMessage().substring(failure.firstLine().length() + 1)));
    }

    static void print(LoadRecord load, TableDefinition table, PrintWriter out) {
        Counts counts = load.counts();
        if (load.stage() == LoadRecord.Stage.SKIPPED) {
            out.println("Skipped load " + load.loadId() + ": every file has been loaded into " + table.qualifiedName()
                    + " already.");
            return;
        }
        out.println(
                status(load).equals("skipped")
                        ? "Skipped load " + load.loadId() + ": it changes no row of " + table.qualifiedName() + "."
                        : (load.stage() == LoadRecord.Stage.STAGED ? "Would load " : "Loaded ")
                                + Texts.count(counts.rowsWritten(), "row") + " into " + table.qualifiedName()
                                + " (load "
                                + load.loadId() + ").");
        if (counts.rowsInserted() != null) {
            out.printf(
                    Locale.ROOT,
                    "%,d inserted, %,d updated, %,d deleted, %,d unchanged, %,d ignored.%n",
                    counts.rowsInserted(),
                    counts.rowsUpdated(),
                    counts.rowsDeleted(),
                    counts.rowsUnchanged(),
                    counts.rowsIgnored());
        }
        if (counts.rowsFiltered() > 0) {
            out.printf(Locale.ROOT, "Of %,d read, %,d filtered out.%n", counts.rowsRead(), counts.rowsFiltered());
        }
        if (counts.rowsRejected() + counts.rowsWarned() > 0) {
            out.printf(
                    Locale.ROOT,
                    "Of %,d read, %,d excluded and %,d with warnings; they go to %s%s.%n",
                    counts.rowsRead(),
                    counts.rowsRejected(),
                    counts.rowsWarned(),
                    table.qualifiedName(),
                    TableRole.QUALITY.suffix());
        }
        printPartitions(load, out);
    }

    static void printPartitions(LoadRecord load, PrintWriter out) {
        TextTable partitions = new TextTable();
        load.partitions().stream()
                .limit(PARTITIONS_SHOWN)
                .forEach(effect -> partitions.add(Arrays.asList(
                        "  " + effect.action(),
                        effect.path().isEmpty() ? "(whole table)" : effect.path(),
                        Texts.count(effect.rows(), "row"))));
        partitions.print(out);
        if (load.partitions().size() > PARTITIONS_SHOWN) {
            out.println("  and " + (load.partitions().size() - PARTITIONS_SHOWN) + " more, which --json lists");
        }
    }
}
