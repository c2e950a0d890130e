package io.taruca.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.StreamLog;
import io.taruca.common.TarucaException;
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
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs a step as an Oozie Java action. It fails by throwing, which is how Oozie gets the message. */
final class OozieAction {
    private OozieAction() {}

    interface StepChoice {
        Step choose(ActionProperties properties) throws IOException;
    }

    static void run(StepChoice choice) {
        JournalJson.prepare();
        StreamLog log = new StreamLog(new PrintWriter(new OutputStreamWriter(System.out, UTF_8)));
        try {
            ActionProperties properties = new ActionProperties();
            Step step = choice.choose(properties);
            Context.Request request = ImmutableRequest.builder()
                    .config(properties.config())
                    .loadId(properties.require(JobProperties.LOAD_ID))
                    .inputs(properties.inputs())
                    .log(log)
                    .host(Host.launcher(properties.yarnOptions()).owningProcess())
                    .user(UserGroupInformation.getCurrentUser().getShortUserName())
                    .build();
            try (Context workflow = new Context(request)) {
                Optional<String> day = properties.get(JobProperties.COORDINATOR_ACTION);
                Context context = day.isPresent() ? workflow.forScheduledRun(day.get()) : workflow;
                StepResult result = step.execute(context);
                if (step.name() == StepName.VALIDATE_PARTITIONS) {
                    DecisionHints.write(
                            context.definition(), result.load().orElseThrow(IllegalStateException::new), properties);
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            TarucaException failure = TarucaException.from(e).withoutValues();
            log.error(failure);
            throw new ActionFailure(failure, e);
        }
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
