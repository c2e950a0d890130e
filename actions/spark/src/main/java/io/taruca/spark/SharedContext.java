package io.taruca.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.annotation.Nullable;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.SparkSession;
import scala.Option;

/** The one SparkContext that a JVM can have: the host's, or else one that the first load starts and the last stops. */
final class SharedContext {
    private static final Object LOCK = new Object();
    private static @Nullable SharedContext current;

    private final SparkContext context;

    /** Closed to other users, as rows pass through it. A host's context has none. */
    private final @Nullable Path temporary;

    private int loads;

    private SharedContext(SparkContext context, @Nullable Path temporary) {
        this.context = context;
        this.temporary = temporary;
    }

    /** {@code settings} count only if no context runs yet. Call {@link #leave} once for each call. */
    static SharedContext join(SparkConf settings) throws IOException {
        synchronized (LOCK) {
            if (current == null || current.loads == 0 || current.context.isStopped()) {
                Option<SparkContext> hosts = SparkContext$.MODULE$.getActive();
                current = hosts.isDefined() ? new SharedContext(hosts.get(), null) : start(settings);
            }
            current.loads++;
            return current;
        }
    }

    private static SharedContext start(SparkConf settings) throws IOException {
        Path temporary = Files.createTempDirectory("taruca-spark-");
        try {
            return new SharedContext(
                    new SparkContext(settings.setIfMissing("spark.local.dir", temporary.toString())), temporary);
        } catch (Exception e) {
            FileUtils.deleteQuietly(temporary.toFile());
            throw e;
        }
    }

    SparkContext context() {
        return context;
    }

    /** Whether its tasks run on this machine. */
    boolean local() {
        return context.master().startsWith("local");
    }

    void leave() {
        synchronized (LOCK) {
            if (--loads == 0 && temporary != null && !adoptedByHost()) {
                context.stop();
                FileUtils.deleteQuietly(temporary.toFile());
            }
        }
    }

    /** A host that asks for its first session during a load gets one on this context. No load sets the default session. */
    private boolean adoptedByHost() {
        return SparkSession.getDefaultSession().exists(session -> session.sparkContext() == context);
    }
}
