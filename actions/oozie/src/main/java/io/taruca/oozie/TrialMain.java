package io.taruca.oozie;

import io.taruca.common.Machine;
import io.taruca.journal.StepName;
import io.taruca.step.Checks;
import java.io.IOException;
import org.apache.hadoop.util.VersionInfo;

/** Stands in a node of the trial workflow, and tries what that node's step needs. */
public final class TrialMain {
    /** The action's property that names the step. */
    public static final String STEP = "trialStep";
    /** The action's property that names the folder for its {@link TrialReport}. */
    public static final String REPORTS = "trialReports";

    private TrialMain() {}

    public static void main(String[] args) {
        OozieAction.inContext((properties, context) -> {
            StepName step = StepName.parse(properties.require(STEP));
            TrialReport report =
                    new TrialReport(context.services().fileSystems().locate(properties.require(REPORTS)), step);
            try {
                report.passed(new Checks(context).step(step) + " (" + platform() + ")");
            } catch (IOException | RuntimeException | Error e) {
                report.failed(OozieAction.explain(e));
            }
        });
    }

    private static String platform() {
        return "Java " + System.getProperty("java.version") + ", Hadoop " + VersionInfo.getVersion() + ", "
                + (Machine.HEAP >> 20) + " MB of heap";
    }
}
