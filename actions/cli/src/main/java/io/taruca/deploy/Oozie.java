package io.taruca.deploy;

import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.oozie.client.AuthOozieClient;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;

/** The Oozie server, with a time limit on every call. */
public final class Oozie {
    private static final String NO_SUCH_JOB = "E0604";
    private static final int FIRST_PAGE = 2500;
    public static final Duration LONGEST_KILL = Duration.ofMinutes(1);

    private final OozieClient client;
    private final String url;
    private final Retry retry;
    private final Log log;

    public interface Call<T> {
        T on(OozieClient client) throws OozieClientException;
    }

    public interface Order {
        void to(OozieClient client) throws OozieClientException;
    }

    public interface Page<T> {
        List<T> of(OozieClient client, int length) throws OozieClientException;
    }

    public Oozie(Settings settings, Log log) throws IOException {
        url = settings.config().text(Key.OOZIE_URL);
        settings.config().check();
        // The client names the system's user in each submission, and Oozie then reads HDFS as that user, whoever has
        // logged in.
        System.setProperty("user.name", user());
        client = new AuthOozieClient(url);
        // This counts attempts. Retries are made here, where they can tell a question from an order.
        client.setRetryCount(1);
        retry = settings.retry();
        this.log = log;
    }

    static String user() throws IOException {
        return UserGroupInformation.getCurrentUser().getShortUserName();
    }

    /** For calls that change nothing, and so can be repeated. */
    public <T> T ask(Call<T> call) {
        return call(call, Oozie::unreachable);
    }

    /** Empty if Oozie has purged the job meanwhile. */
    public <T> Optional<T> find(Call<T> call) {
        return ask(client -> {
            try {
                return Optional.of(call.on(client));
            } catch (OozieClientException e) {
                if (NO_SUCH_JOB.equals(e.getErrorCode())) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /**
     * A whole list of jobs. Oozie sorts them by a time that several may share, and new ones move the others down, so pages
     * that follow each other can miss one. Instead the first page grows until it has them all.
     */
    public <T> List<T> askAll(Page<T> page) {
        for (int length = FIRST_PAGE; ; length *= 4) {
            int asked = length;
            List<T> jobs = ask(client -> page.of(client, asked));
            if (jobs.size() < asked) {
                return jobs;
            }
        }
    }

    public String url() {
        return url;
    }

    /** Repeated only while no connection is made, since a second one could start a second job. */
    public <T> T tell(Call<T> call) {
        return call(call, failure -> ExceptionUtils.indexOfType(failure, ConnectException.class) >= 0);
    }

    /** As {@link #tell}, for a call that has no answer. */
    public void order(Order order) {
        tell(client -> {
            order.to(client);
            return client;
        });
    }

    /** Waits for its end, since Oozie only queues a kill while the job is busy. */
    public void killWorkflow(String id) throws InterruptedIOException {
        order(client -> client.kill(id));
        Instant deadline = Instant.now().plus(LONGEST_KILL);
        while (ask(client -> client.getJobInfo(id)).getEndTime() == null
                && Instant.now().isBefore(deadline)) {
            Retry.pause(Workflows.POLL_MILLIS);
        }
    }

    private <T> T call(Call<T> call, Predicate<Exception> passing) {
        try {
            return retry.repeat(() -> retry.limit(() -> call.on(client)), passing, log);
        } catch (Exception e) {
            if (unreachable(e)) {
                throw TarucaException.ofServer(
                        ErrorCode.OOZIE_FAILED,
                        "Oozie at " + url + ": " + Texts.describe(e),
                        "Check the server and oozie.url, then try again.",
                        e);
            }
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "Oozie refused: " + Texts.describe(e),
                    "Check the job's id, state and properties.",
                    e);
        }
    }

    /** Oozie's own answers have a code such as E0604. */
    private static boolean unreachable(Exception failure) {
        return !(failure instanceof OozieClientException)
                || !String.valueOf(((OozieClientException) failure).getErrorCode())
                        .matches("E\\d{4}");
    }
}
