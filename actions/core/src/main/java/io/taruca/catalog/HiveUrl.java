package io.taruca.catalog;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Config;
import io.taruca.config.JdbcServer;
import io.taruca.config.Secrets;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.security.UserGroupInformation;

/** The JDBC URL of HiveServer2 or Impala, which may hold secrets. */
public final class HiveUrl {
    private static final String PREFIX = "jdbc:hive2://";
    private static final Pattern LOGIN =
            Pattern.compile("(?i);(principal|auth|user|kerberosAuthType|[^;=?#]*(password|passwd|pwd|jwt))\\s*=[^;]*");

    /** The service of the token that Oozie's hive2 credential fetches. */
    private static final String TOKEN_SERVICE = "hiveserver2ClientToken";

    private final JdbcServer kind;
    private final String text;

    HiveUrl(JdbcServer kind, String text) {
        this.kind = kind;
        this.text = text;
    }

    /** HiveServer2's. */
    public static HiveUrl of(Config config, FileSystems fileSystems) throws IOException {
        return of(JdbcServer.HIVE, config, fileSystems);
    }

    /** From the settings, or from the file that they name. */
    public static HiveUrl of(JdbcServer kind, Config config, FileSystems fileSystems) throws IOException {
        Optional<String> file = config.stated(kind.urlFile());
        String url = config.stated(kind.url()).orElse("");
        if (file.isPresent()) {
            Location location = fileSystems.locate(file.get()).exists()
                    ? fileSystems.locate(file.get())
                    : fileSystems.locateOnCluster(file.get());
            if (!location.exists()) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        kind.urlFile() + " names " + location + ", which does not exist.",
                        "Correct the path.");
            }
            url = location.readText().replace("\uFEFF", "").trim();
        }
        // Without a host, the driver would start a Hive of its own.
        if (!url.matches(Pattern.quote(PREFIX) + "[^/;?#\\s][^\\r\\n]*")) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    (file.isPresent() ? kind.urlFile() : kind.url()) + " gives no URL of the form " + PREFIX
                            + "host:port/.",
                    "Set it to the URL with which Hive's JDBC driver reaches " + kind + ".");
        }
        return new HiveUrl(kind, url);
    }

    JdbcServer kind() {
        return kind;
    }

    String text() {
        return text;
    }

    /** Empty if it is missing or has no value. */
    Optional<String> parameter(String name) {
        Matcher parameter = patternOf(name).matcher(text);
        return parameter.find() ? Optional.of(parameter.group(1)).filter(value -> !value.isEmpty()) : Optional.empty();
    }

    private static Pattern patternOf(String parameter) {
        return Pattern.compile(";" + parameter + "=([^;?#]*)");
    }

    /** With this among the session's parameters, in place of any earlier value. */
    HiveUrl with(String name, String value) {
        String others = patternOf(name).matcher(text).replaceAll("");
        String session = others.replaceFirst("[?#].*", "");
        return new HiveUrl(kind, session + ";" + name + "=" + value + others.substring(session.length()));
    }

    public Optional<String> principal() {
        return parameter("principal");
    }

    /** Its path, if the driver will open one. */
    Optional<String> trustStore() {
        return parameter("ssl").filter("true"::equalsIgnoreCase).flatMap(on -> parameter(TrustStore.PATH));
    }

    /**
     * For Oozie's server, which connects as itself: the server, the database and the session's parameters, but for those
     * that say who connects. Over HTTP the trust store goes too: Hive's driver cannot open it without its password,
     * which a workflow must not show, and then trusts what Oozie's Java does.
     */
    public String withoutLogin() {
        String open = LOGIN.matcher(afterServer()).replaceAll("").replaceFirst("[?#].*", "");
        boolean overHttp =
                parameter("transportMode").filter("http"::equalsIgnoreCase).isPresent();
        return PREFIX
                + server()
                + (overHttp ? patternOf(TrustStore.PATH).matcher(open).replaceAll("") : open);
    }

    boolean namesUser() {
        return text.contains(";user=");
    }

    /** A launcher has a delegation token and no ticket, and with a principal in the URL the driver would look for a ticket. */
    HiveUrl toConnect(UserGroupInformation user) {
        boolean hasToken = kind == JdbcServer.HIVE
                && user.getTokens().stream()
                        .anyMatch(token -> token.getService().toString().equals(TOKEN_SERVICE));
        return hasToken
                ? new HiveUrl(kind, patternOf("principal").matcher(text).replaceFirst(";auth=delegationToken"))
                : this;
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
