package io.taruca.oozie;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.common.TarucaException;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import java.io.IOException;

/** What one node of a trial has found. It is a file, since Oozie would cut an error's message and drop its advice. */
public final class TrialReport {
    private static final String FOUND = "found";
    private static final String CODE = "code";
    private static final String PROBLEM = "problem";
    private static final String ADVICE = "advice";

    private final Location file;

    public TrialReport(Location folder, StepName step) {
        file = folder.child(step + ".json");
    }

    void passed(String found) throws IOException {
        write(Json.MAPPER.createObjectNode().put(FOUND, found));
    }

    void failed(TarucaException failure) throws IOException {
        write(Json.MAPPER
                .createObjectNode()
                .put(CODE, failure.code().name())
                .put(PROBLEM, failure.problem())
                .put(
                        ADVICE,
                        failure.unexplained()
                                ? "Check that the cluster's nodes can reach it under that name, that this user may use it, and oozie.credentials."
                                : failure.advice()));
    }

    /** YARN may run a launcher twice. It must not bring back the folder of a trial that has ended. */
    private void write(JsonNode report) throws IOException {
        file.delete();
        file.writeText(Json.write(report));
    }

    /** Returns what the node found, or throws its failure. */
    public String read() throws IOException {
        JsonNode report = Json.MAPPER.readTree(file.readText());
        if (report.has(FOUND)) {
            return report.path(FOUND).asText();
        }
        throw new TarucaException(
                ErrorCode.valueOf(report.path(CODE).asText()),
                report.path(PROBLEM).asText(),
                report.path(ADVICE).asText());
    }
}
