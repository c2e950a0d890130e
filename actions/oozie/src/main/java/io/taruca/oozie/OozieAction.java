package io.taruca.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.StreamLog;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.engine.Host;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.PartitionEffect;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.step.Step;
import io.taruca.step.StepResult;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;

/** Runs a step as an Oozie Java action. It fails by throwing, which is how Oozie gets the message. */
final class OozieAction {
    private OozieAction() {}

    interface StepChoice {
        Step choose(ActionProperties properties) throws IOException;
    }

    static void run(StepChoice choice) {

        StreamLog log = new StreamLog(new PrintWriter(new OutputStreamWriter(System.out, UTF_8)));
        try {
            ActionProperties properties = new ActionProperties();
            Step step = choice.choose(properties);
            Context.Request request = ImmutableRequest.builder()
                    .config(properties.config())
                    .loadId(properties.require("loadId"))
                    .inputs(properties.inputs())
                    .log(log)
                    .host(Host.launcher(properties.yarnOptions()))
                    .user(UserGroupInformation.getCurrentUser().getShortUserName())
                    .build();
            try (Context workflow = new Context(request)) {
                Optional<String> day = properties.get("coordinatorAction");
                Context context = day.isPresent() ? workflow.forScheduledRun(day.get()) : workflow;
                StepResult result = step.execute(context);
                if (step.name() == StepName.VALIDATE_PARTITIONS) {
                    tellDecisions(context, result, properties);
                }
            }
        } catch (IOException | RuntimeException | Error e) {
            TarucaException failure = TarucaException.from(e).withoutValues();
            log.error(failure);
            throw new ActionFailure(failure, e);
        }
    }

    /** Only hints for skipping nodes, with the flags that they rest on. Each step still decides for itself. */
    private static void tellDecisions(Context context, StepResult result, ActionProperties properties)
            throws IOException {
        LoadRecord record = result.load().orElseThrow(IllegalStateException::new);
        Properties output = new Properties();
        output.setProperty(
                "drop",
                String.valueOf(!context.definition().merged()
                        && record.partitions().stream().anyMatch(PartitionEffect::drops)));
        output.setProperty("spark", String.valueOf(context.definition().registers(CatalogKind.SPARK)));
        output.setProperty("hive", String.valueOf(context.definition().registers(CatalogKind.HIVE)));
        for (CatalogKind kind : CatalogKind.values()) {
            for (String flag : CatalogFlags.bearingOn(kind)) {
                output.setProperty(flag, properties.get(flag).orElse(""));
            }
        }
        try (OutputStream out =
                Files.newOutputStream(Paths.get(System.getProperty("oozie.action.output.properties")))) {
            output.store(out, null);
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
