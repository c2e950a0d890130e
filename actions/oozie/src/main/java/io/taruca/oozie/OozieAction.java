package io.taruca.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.StreamLog;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import io.taruca.engine.Host;
import io.taruca.journal.JournalJson;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.step.Step;
import io.taruca.step.StepResult;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs a step as an Oozie Java action. It fails by throwing, which is how Oozie gets the message. */
final class OozieAction {
    /** As Hadoop's client words it. */
    private static final Pattern NO_TOKEN =
            Pattern.compile("DestHost:destPort (\\S+) .*Client cannot authenticate via:\\[TOKEN");

    private OozieAction() {}

    interface StepChoice {
        Step choose(ActionProperties properties) throws IOException;
    }

    interface Work {
        void run(ActionProperties properties, Context context) throws IOException;
    }

    static void run(StepChoice choice) {
        inContext((properties, workflow) -> {
            Step step = choice.choose(properties);
            Optional<String> day = properties.get(JobProperties.COORDINATOR_ACTION);
            Context context = day.isPresent() ? workflow.forScheduledRun(day.get()) : workflow;
            StepResult result = step.execute(context);
            if (step.name() == StepName.VALIDATE_PARTITIONS) {
                DecisionHints.write(
                        context.definition(), result.load().orElseThrow(IllegalStateException::new), properties);
            }
        });
    }

    /** Gives {@code work} the load that the action's properties describe. */
    static void inContext(Work work) {
        JournalJson.prepare();
        StreamLog log = new StreamLog(new PrintWriter(new OutputStreamWriter(System.out, UTF_8)));
        try {
            ActionProperties properties = new ActionProperties();
            Context.Request request = ImmutableRequest.builder()
                    .config(properties.config())
                    .loadId(properties.require(JobProperties.LOAD_ID))
                    .inputs(properties.inputs())
                    .log(log)
                    .host(Host.launcher(properties.yarnOptions()).owningProcess())
                    .user(UserGroupInformation.getCurrentUser().getShortUserName())
                    .build();
            try (Context context = new Context(request)) {
                work.run(properties, context);
            }
        } catch (IOException | RuntimeException | Error e) {
            TarucaException failure = explain(e);
            log.error(failure);
            throw new ActionFailure(failure, e);
        }
    }

    /** The failure as Oozie and the launcher's log may have it. */
    static TarucaException explain(Throwable thrown) {
        TarucaException failure = TarucaException.from(thrown);
        Matcher refusal =
                NO_TOKEN.matcher(ExceptionUtils.getThrowableList(thrown).toString());
        if (failure.changedNothing() && refusal.find()) {
            // Oozie shows no advice, so the key is in the first line too.
            String key = "hadoop." + JobProperties.HADOOP_HDFS_SERVERS;
            return new TarucaException(
                    ErrorCode.STORAGE_FAILED,
                    "this launcher has no token for the HDFS at " + refusal.group(1) + ", which " + key
                            + " does not list.",
                    "Add its URI to that key in the settings file, and deploy. Then submit or schedule again.");
        }
        if (failure.changedNothing() && failure.problem().contains("INVALID_DRIVER_MEMORY")) {
            return new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "Spark does not start in a launcher whose " + Key.OOZIE_LAUNCHER_MEMORY + " is under 1024.",
                    "Set " + Advice.setting(Key.OOZIE_LAUNCHER_MEMORY, 2048) + ", and deploy.");
        }
        return failure.withoutValues();
    }

    /** Oozie shows only the outermost message, and logs every cause's, which may quote a row. So it has no cause. */
    private static final class ActionFailure extends RuntimeException {
        private static final long serialVersionUID = 1L;

        ActionFailure(TarucaException failure, Throwable thrown) {
            super(failure.firstLine());
            List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
            setStackTrace(causes.get(causes.size() - 1).getStackTrace());
        }
    }
}
