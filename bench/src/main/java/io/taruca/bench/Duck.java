package io.taruca.bench;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB in this process. As a judge of tables, it shares no code with Taruca. */
final class Duck {
    private Duck() {}

    static Connection connect() throws SQLException {
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("preserve_insertion_order", "false");
        return DriverManager.getConnection("jdbc:duckdb:", settings);
    }

    /** Each row as its values with commas between them. */
    static List<String> rows(String query) throws SQLException {
        try (Connection duck = connect();
                Statement sql = duck.createStatement();
                ResultSet found = sql.executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (found.next()) {
                List<String> values = new ArrayList<>();
                for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
                    values.add(found.getString(i));
                }
                rows.add(String.join(",", values));
            }
            return rows;
        }
    }

    /** Throws unless the query gives one row, of these numbers. */
    static void expect(String query, Long... numbers) throws SQLException {
        List<String> found = rows(query);
        List<String> wanted = List.of(
                String.join(",", List.of(numbers).stream().map(String::valueOf).toList()));
        if (!found.equals(wanted)) {
            throw new IllegalStateException("found " + found + " and not " + wanted + " by " + query);
        }
    }

    static String literal(Object text) {
        return "'" + text.toString().replace("'", "''") + "'";
    }
}
