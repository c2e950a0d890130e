package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.Retry;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.text.StringEscapeUtils;

/** HiveServer2, through JDBC. */
public final class HiveCatalog implements Catalog {
    private static final String SYNTAX_ERROR = "42";

    private final HiveConnection connection;

    public HiveCatalog(HiveUrl url, Retry retry) throws IOException {
        connection = new HiveConnection(url, retry);
    }

    @Override
    public CatalogKind kind() {
        return CatalogKind.HIVE;
    }

    @Override
    public void ping() {
        run("SHOW DATABASES LIKE 'default'");
    }

    @Override
    public List<List<String>> run(String sql) {
        return connection.run(sql);
    }

    @Override
    public Optional<String> setting(String name) {
        return run("SET " + name).stream()
                .map(row -> row.get(0))
                .filter(line -> line.startsWith(name + "="))
                .map(line -> line.substring(name.length() + 1).trim())
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    @Override
    public void query(String sql, Consumer<List<String>> columns, Consumer<List<Object>> rows) {
        run("SET hive.resultset.use.unique.column.names=false");
        try {
            try {
                connection.execute(sql, columns, rows);
            } catch (SQLException e) {
                // A format's handler may refuse a job without this, which other tables have no use for.
                String inputFormat = TableFormat.installed().stream()
                        .map(format -> format.hiveInputFormat().filter(String.valueOf(e.getMessage())::contains))
                        .filter(Optional::isPresent)
                        .map(Optional::get)
                        .findFirst()
                        .orElseThrow(() -> e);
                run("SET hive.input.format=" + inputFormat);
                run("SET hive.tez.input.format=" + inputFormat);
                connection.execute(sql, columns, rows);
            }
        } catch (SQLException e) {
            if (Texts.describe(e).contains("TIMESTAMPLOCALTZ_TYPE")) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        "the result has a timestamp with a zone, as Iceberg's are, and Hive 2's JDBC driver cannot show one.",
                        "Select that column as CAST(column AS timestamp), or leave out --hive.");
            }
            boolean wrong = String.valueOf(e.getSQLState()).startsWith(SYNTAX_ERROR);
            throw wrong
                    ? new TarucaException(
                            ErrorCode.USAGE, connection.hideSecrets(Texts.describe(e)), "Correct the query.")
                    : connection.failure(e);
        }
    }

    @Override
    public Optional<TableEntry> describe(String database, String name) {
        if (!hasDatabase(database) || !hasTable(database, name)) {
            return Optional.empty();
        }
        String table = Sql.name(database) + "." + Sql.name(name);
        List<List<String>> columns = run("DESCRIBE " + table);
        TableEntry entry =
                new HiveDescription(columns).entry().partitionColumns().isEmpty()
                        ? unpartitioned(table)
                        : partitioned(table, columns);
        Map<String, String> comments = new HashMap<>(entry.comments());
        // HiveServer2 escapes quotes, backslashes and line breaks in them.
        comments.replaceAll((column, comment) -> StringEscapeUtils.unescapeJava(comment));
        return Optional.of(ImmutableTableEntry.copyOf(entry).withComments(comments));
    }

    TableEntry unpartitioned(String table) {
        return new HiveDescription(run("DESCRIBE FORMATTED " + table)).entry();
    }

    /** DESCRIBE FORMATTED would read every partition, to add up their statistics. {@code columns} are from DESCRIBE. */
    TableEntry partitioned(String table, List<List<String>> columns) {
        return new HiveDescription(columns, run("SHOW CREATE TABLE " + table), run("SHOW TBLPROPERTIES " + table))
                .entry();
    }

    boolean hasDatabase(String database) {
        return lists("SHOW DATABASES", database);
    }

    /** Of a database that exists. */
    boolean hasTable(String database, String name) {
        return lists("SHOW TABLES IN " + Sql.name(database), name);
    }

    private boolean lists(String statement, String name) {
        return run(statement + " LIKE " + Sql.literal(name)).stream()
                .anyMatch(row -> row.get(0).equalsIgnoreCase(name));
    }

    @Override
    public TableEntries entries(TableHandle handle, Registration wanted) {
        return new HiveEntries(this, handle, wanted);
    }

    @Override
    public void close() {
        connection.close();
    }
}
