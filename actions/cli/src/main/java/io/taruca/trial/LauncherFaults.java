package io.taruca.trial;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.oozie.JobProperties;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.oozie.client.WorkflowAction;

/** Says why a trial's launcher has not reported, from what Oozie and YARN know of it. */
final class LauncherFaults {
    /** The lines of YARN's diagnostics that give a reason, the most telling first. */
    private static final String[] REASONS = {
        "running .*beyond .*memory limit.*",
        "[^\\n]*/bin/java: [^\\n]*",
        "(?m)^(Error|Exception in thread|Could not|Unrecognized)[: ][^\\n]*",
        "\\S[^\\n]*"
    };

    private LauncherFaults() {}

    /** Empty while the node may still end well. */
    static Optional<TarucaException> of(WorkflowAction node, Optional<ApplicationReport> launcher) {
        if (launcher.filter(LauncherFaults::died).isPresent()) {
            return Optional.of(
                    ofLauncher(node, "died: " + reasonIn(launcher.get().getDiagnostics())));
        }
        if (!node.getStatus().toString().matches("ERROR|FAILED|KILLED|.*_(RETRY|MANUAL)")) {
            return Optional.empty();
        }
        String message = Objects.toString(node.getErrorMessage(), "it is " + node.getStatus() + ".");
        return Optional.of(
                hasLauncher(node)
                        ? ofLauncher(node, "failed: " + message)
                        : failure("Oozie cannot start it: " + message, cureForStart(message)));
    }

    static boolean hasLauncher(WorkflowAction node) {
        return String.valueOf(node.getExternalId()).startsWith("application_");
    }

    private static boolean died(ApplicationReport launcher) {
        return launcher.getYarnApplicationState() == YarnApplicationState.FAILED
                || launcher.getYarnApplicationState() == YarnApplicationState.KILLED;
    }

    private static String reasonIn(String diagnostics) {
        return Arrays.stream(REASONS)
                .map(reason -> Pattern.compile(reason).matcher(diagnostics))
                .filter(Matcher::find)
                .map(Matcher::group)
                .findFirst()
                .orElse("YARN gives no reason.");
    }

    private static TarucaException ofLauncher(WorkflowAction node, String what) {
        return failure(
                "its launcher " + what,
                cureForLauncher(what) + " Its log: yarn logs -applicationId " + node.getExternalId());
    }

    private static String cureForStart(String message) {
        String text = Texts.lower(message);
        if (text.contains("invalid resource request")) {
            return "Lower " + Key.OOZIE_LAUNCHER_MEMORY + " to what YARN allows a container.";
        }
        if (text.contains("pkix path building failed")) {
            return "Have Oozie's admin add that server's certificate to the store that oozie.https.truststore.file names.";
        }
        if (text.contains("queue")) {
            return "Set " + Key.OOZIE_QUEUE + " to a queue that this user may submit to.";
        }
        if (text.contains("failed to renew token")) {
            return "YARN cannot renew that token. List its host in " + JobProperties.HADOOP_HDFS_SERVERS
                    + ".token-renewal.exclude, in the workflows' <global> section.";
        }
        return "Check " + Key.OOZIE_RESOURCE_MANAGER + ", and that Oozie can reach each server in "
                + Key.OOZIE_CREDENTIALS + " and each HDFS in the settings.";
    }

    private static String cureForLauncher(String what) {
        String text = Texts.lower(what);
        if (text.matches("(?s).*(memory limit|outofmemoryerror).*")) {
            return "Raise " + Key.OOZIE_LAUNCHER_MEMORY
                    + (text.matches("(?s).*virtual'? memory limit.*")
                            ? ", or have YARN's admin raise yarn.nodemanager.vmem-pmem-ratio."
                            : ".");
        }
        if (text.matches("(?s).*(noclassdeffound|classnotfound|nosuchmethod|nosuchfield|load main class).*")) {
            return "A library is missing or has another version. Check " + Key.OOZIE_SPARK_JARS
                    + ", Oozie's sharelib, and yarn.application.classpath in Oozie's Hadoop settings.";
        }
        if (Arrays.stream(ErrorCode.values()).anyMatch(code -> what.contains(code + ": "))) {
            return "Do as the launcher's log says.";
        }
        return "Check that " + Key.OOZIE_JAVA_HOME
                + ", or else YARN's own JAVA_HOME, is a Java from 8 to 17 on every node.";
    }

    /** For a node that has not ended within {@code limit}. */
    static TarucaException late(Optional<WorkflowAction> node, Optional<ApplicationReport> launcher, Duration limit) {
        String problem = "it has not ended within " + limit;
        String longer = " To wait longer, give -D " + Key.TIMEOUT + "=" + limit.multipliedBy(3) + ".";
        if (!node.filter(LauncherFaults::hasLauncher).isPresent()) {
            return failure(
                    problem + ", and Oozie has started no launcher for it.",
                    "Check " + Key.OOZIE_RESOURCE_MANAGER + ", and Oozie's own log." + longer);
        }
        String id = node.get().getExternalId();
        YarnApplicationState state =
                launcher.map(ApplicationReport::getYarnApplicationState).orElse(YarnApplicationState.RUNNING);
        if (state == YarnApplicationState.FINISHED) {
            return failure(
                    problem + ". Its launcher " + id + " has, but Oozie has not heard of that.",
                    "Let the cluster's nodes reach Oozie's oozie.base.url, or each step of a load takes ten minutes.");
        }
        if (state == YarnApplicationState.RUNNING) {
            return failure(problem + ".", "See what it waited for: yarn logs -applicationId " + id + "." + longer);
        }
        return failure(
                problem + ", and its launcher " + id + " still waits in YARN's queue "
                        + launcher.get().getQueue() + ": "
                        + reasonIn(launcher.get().getDiagnostics()),
                "Set " + Key.OOZIE_QUEUE + " to a queue with room for " + Key.OOZIE_LAUNCHER_MEMORY + "." + longer);
    }

    private static TarucaException failure(String problem, String advice) {
        return new TarucaException(ErrorCode.OOZIE_FAILED, problem, advice);
    }
}
