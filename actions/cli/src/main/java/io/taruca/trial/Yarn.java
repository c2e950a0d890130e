package io.taruca.trial;

import io.taruca.config.Key;
import io.taruca.step.Context;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * What YARN knows of a launcher. Oozie hears of one that dies only when it next looks, ten minutes later by default, and
 * never of the reason. This machine need not be able to reach YARN.
 */
final class Yarn implements Closeable {
    private static final int PATIENCE_MILLIS = 3000;
    private static final int FAILOVERS = 4;

    private final YarnClient client = YarnClient.createYarnClient();
    private boolean answers = true;

    Yarn(Context context) {
        YarnConfiguration settings =
                new YarnConfiguration(context.services().fileSystems().hadoop());
        settings.set(YarnConfiguration.RM_ADDRESS, context.settings().config().text(Key.OOZIE_RESOURCE_MANAGER));
        settings.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
        settings.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, 0);
        settings.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, 100);
        settings.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, FAILOVERS);
        settings.setInt("ipc.client.connect.max.retries", 0);
        settings.setInt("ipc.client.connect.max.retries.on.timeouts", 0);
        settings.setInt("ipc.client.connect.timeout", PATIENCE_MILLIS);
        settings.setInt("ipc.client.rpc-timeout.ms", 5 * PATIENCE_MILLIS);
        try {
            client.init(settings);
            client.start();
        } catch (RuntimeException e) {
            answers = false;
        }
    }

    /** Empty if YARN does not say. It is not asked again then. */
    Optional<ApplicationReport> report(String applicationId) {
        try {
            return answers
                    ? Optional.of(client.getApplicationReport(ApplicationId.fromString(applicationId)))
                    : Optional.empty();
        } catch (IOException | YarnException | RuntimeException e) {
            answers = false;
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        client.close();
    }
}
