package io.taruca.catalog;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.JdbcServer;
import java.io.Closeable;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javax.annotation.Nullable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.thrift.TException;

/** HiveServer2 or Impala, through Hive's JDBC driver. Its errors never carry the URL's secrets, nor causes that might. */
final class HiveConnection implements Closeable {
    private static final int FETCH_ROWS = 10_000;

    /** As the driver got it, and may quote it. */
    private final HiveUrl url;

    private final Retry retry;
    private final Connection connection;

    HiveConnection(HiveUrl stated, Retry retry) throws IOException {
        this.retry = retry;
        Properties login = new Properties();
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        if (!stated.namesUser()) {
            login.setProperty("user", user.getShortUserName());
        }
        try (TrustStore trusted = new TrustStore(stated.toConnect(user))) {
            url = trusted.url();
            connection = call(() -> new HiveDriver().connect(trusted.url().text(), login));
        }
    }

    /** Runs a statement within the time limit, and returns its rows, with empty text for null. */
    List<List<String>> run(String sql) {
        return call(() -> {
            List<List<String>> rows = new ArrayList<>();
            execute(
                    sql,
                    columns -> {},
                    row -> rows.add(row.stream()
                            .map(value -> Objects.toString(value, ""))
                            .collect(toList())));
            return rows;
        });
    }

    /** It has no time limit, and its exception may hold secrets. */
    void execute(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_ROWS);
            if (!statement.execute(sql)) {
                return;
            }
            ResultSet result = statement.getResultSet();
            ResultSetMetaData described = result.getMetaData();
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= described.getColumnCount(); i++) {
                names.add(described.getColumnLabel(i));
            }
            columns.accept(names);
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= names.size(); i++) {
                    row.add(plain(result, i, described.getColumnType(i)));
                }
                rows.accept(row);
            }
        }
    }

    private static @Nullable Object plain(ResultSet result, int column, int type) throws SQLException {
        Object value = result.getObject(column);
        if (value instanceof Timestamp || value instanceof Date) {
            return textAsSent(result, column).replaceAll("\\.0$", "");
        }
        if (value instanceof Double && type == java.sql.Types.FLOAT) {
            return ((Double) value).floatValue();
        }
        if (value instanceof byte[]) {
            return Base64.getEncoder().encodeToString((byte[]) value);
        }
        return value == null || value instanceof Number || value instanceof Boolean ? value : value.toString();
    }

    /** Every getter of the driver goes through the JVM's zone, and moves a time that its clocks skipped. */
    private static String textAsSent(ResultSet result, int column) throws SQLException {
        try {
            return ((Object[]) FieldUtils.readField(result, "row", true))[column - 1].toString();
        } catch (IllegalAccessException e) {
            throw new SQLException(e);
        }
    }

    private <T> T call(Callable<T> work) {
        try {
            return retry.limit(work);
        } catch (Exception e) {
            throw failure(e);
        }
    }

    String hideSecrets(String message) {
        return url.hideIn(message);
    }

    TarucaException failure(Exception cause) {
        String reason = PartitionLimit.refusalIn(cause)
                .orElseGet(() -> cause instanceof SQLException && cause.getCause() instanceof TException
                        ? Texts.describe(cause)
                        : String.valueOf(cause.getMessage()).split("\\R", 2)[0]);
        String problem = url.hideIn(url.kind() + " at " + url + ": " + reason);
        if (url.kind() == JdbcServer.IMPALA) {
            // The usual advice on a missing login leads to a token, and Impala issues none.
            return new TarucaException(ErrorCode.IMPALA_FAILED, problem, Impala.CURE);
        }
        return TarucaException.ofServer(
                        ErrorCode.HIVE_FAILED,
                        problem,
                        "Check HiveServer2 and its URL, then run create-metadata-hive again.",
                        cause)
                .withoutCause();
    }

    @Override
    public void close() {
        try {
            retry.limit(() -> {
                connection.close();
                return true;
            });
        } catch (Exception gone) {
            // The server ends the session by itself.
        }
    }
}
