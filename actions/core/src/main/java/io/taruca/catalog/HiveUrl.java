package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Secrets;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;

/** HiveServer2's JDBC URL, which may hold secrets. */
public final class HiveUrl {
    private static final String PREFIX = "jdbc:hive2://";
    private static final Pattern PRINCIPAL = Pattern.compile(";principal=([^;?#]*)");
    private static final Pattern LOGIN =
            Pattern.compile("(?i);(principal|auth|user|kerberosAuthType|[^;=?#]*(password|passwd|pwd|jwt))\\s*=[^;]*");

    /** The service of the token that Oozie's hive2 credential fetches. */
    private static final String TOKEN_SERVICE = "hiveserver2ClientToken";

    private final String text;

    HiveUrl(String text) {
        this.text = text;
    }

    /** From the settings, or from the file that they name. */
    public static HiveUrl of(Config config, FileSystems fileSystems) throws IOException {
        Optional<String> file = config.stated(Key.HIVE_URL_FILE);
        String url = config.stated(Key.HIVE_URL).orElse("");
        if (file.isPresent()) {
            Location location = fileSystems.locate(file.get()).exists()
                    ? fileSystems.locate(file.get())
                    : fileSystems.locateOnCluster(file.get());
            if (!location.exists()) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        Key.HIVE_URL_FILE + " names " + location + ", which does not exist.",
                        "Correct the path.");
            }
            url = location.readText().replace("\uFEFF", "").trim();
        }
        // Without a host, the driver would start a Hive of its own.
        if (!url.matches(Pattern.quote(PREFIX) + "[^/;?#\\s][^\\r\\n]*")) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    (file.isPresent() ? Key.HIVE_URL_FILE : Key.HIVE_URL) + " gives no URL of the form " + PREFIX
                            + "host:port/.",
                    "Set it to HiveServer2's JDBC URL.");
        }
        return new HiveUrl(url);
    }

    public Optional<String> principal() {
        Matcher principal = PRINCIPAL.matcher(text);
        return principal.find() ? Optional.of(principal.group(1)) : Optional.empty();
    }

    /** The server, the database and the session's parameters, but for those that say who connects. */
    public String withoutLogin() {
        return PREFIX + server() + LOGIN.matcher(afterServer()).replaceAll("").replaceFirst("[?#].*", "");
    }

    boolean namesUser() {
        return text.contains(";user=");
    }

    /** A launcher has a delegation token and no ticket, and with a principal in the URL the driver would look for a ticket. */
    String toConnect(UserGroupInformation user) {
        boolean hasToken = user.getTokens().stream()
                .anyMatch(token -> token.getService().toString().equals(TOKEN_SERVICE));
        return hasToken ? PRINCIPAL.matcher(text).replaceFirst(";auth=delegationToken") : text;
    }

    String server() {
        return text.substring(PREFIX.length(), text.length() - afterServer().length())
                .replaceAll(".*@", "");
    }

    private String afterServer() {
        return text.substring(PREFIX.length()).replaceFirst("^[^/;?#]*", "");
    }

    /** The driver quotes a URL that it cannot parse, and then a password may be cut anywhere, so all parameters go. */
    String hideIn(String message) {
        String parameters = afterServer().replaceFirst("^[^;?#]*", "");
        String hidden = parameters.length() < 2 ? message : message.replace(parameters, ";...");
        for (String password : Secrets.passwordsIn(text)) {
            hidden = hidden.replace(password, "***");
        }
        return hidden;
    }

    @Override
    public String toString() {
        return server();
    }
}
