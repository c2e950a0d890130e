package io.taruca.catalog;

import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.config.JdbcServer;
import io.taruca.table.TableHandle;
import java.io.Closeable;
import java.io.IOException;
import java.util.regex.Pattern;

/** Impala, which goes on reading the files that it last listed. A call that fails throws IMPALA_FAILED. */
public final class Impala implements Closeable {
    public static final String CURE = "Check that Impala is up, the URL and login in " + JdbcServer.IMPALA.url()
            + " or its file, and that this user may REFRESH the table. Then run the step again.";

    /** Ranger hides whether a table exists from a user whose privilege comes from owning it. */
    private static final Pattern MAY_BE_UNKNOWN = Pattern.compile(
            "(?i)does not exist|not found|TableNotFoundException|TableLoadingException|AuthorizationException");

    private final HiveConnection connection;

    public Impala(HiveUrl url, Retry retry) throws IOException {
        connection = new HiveConnection(url, retry);
    }

    public void ping() {
        connection.run("SHOW DATABASES LIKE 'default'");
    }

    /** Returns once every coordinator knows the table as the metastore and the disk have it. */
    public void refresh(TableHandle table) {
        connection.run("SET SYNC_DDL=true");
        try {
            connection.run("REFRESH " + Sql.table(table));
        } catch (TarucaException e) {
            if (!MAY_BE_UNKNOWN.matcher(e.problem()).find()) {
                throw e;
            }
            connection.run("INVALIDATE METADATA " + Sql.table(table));
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
