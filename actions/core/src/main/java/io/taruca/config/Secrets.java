package io.taruca.config;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.ConfigRedactor;
import org.apache.hadoop.conf.Configuration;

/** Knows the settings that must not be where others can read them. */
public final class Secrets {
    /** Hive takes a password, and the passwords of key stores, as URL parameters. */
    private static final Pattern PASSWORD =
            Pattern.compile("(?i)(?:password|passwd|pwd|jwt)\\s*=\\s*([^;?#]+)|//[^/;@]*:([^/;@]+)@");

    private static final Pattern PASSED_ON = Pattern.compile("([^.]+\\.)?(spark|hadoop|iceberg)\\..*");

    /** What Spark hides, beside what Hadoop does. */
    private static final Pattern SECRET_NAME =
            Pattern.compile("(?i)password|passwd|secret|access[._-]?key|token$|\\.credential$|\\.authorization$");

    /** Such a key only says where a secret is kept. */
    private static final Pattern WHERE_IT_IS = Pattern.compile("(?i)[.-](file|path)$");

    private Secrets() {}

    public static List<String> passwordsIn(String url) {
        List<String> passwords = new ArrayList<>();
        for (Matcher found = PASSWORD.matcher(url); found.find(); ) {
            passwords.add(found.group(1) != null ? found.group(1) : found.group(2));
        }
        return passwords;
    }

    /** {@code key} is as a file or {@code -D} has it, perhaps with an environment before it. */
    public static boolean isSecret(String key, String value) {
        boolean passedOn = PASSED_ON.matcher(key).matches();
        if (value.isEmpty() || (passedOn && WHERE_IT_IS.matcher(key).find()) || !(passedOn || isUrl(key))) {
            return false;
        }
        return !passwordsIn(value).isEmpty()
                || (passedOn
                        && (SECRET_NAME.matcher(key).find()
                                || !HadoopsList.REDACTOR.redact(key, value).equals(value)));
    }

    private static boolean isUrl(String key) {
        return Arrays.stream(JdbcServer.values())
                .anyMatch(server -> key.endsWith(server.url().toString()));
    }

    /** {@code exposure} says who could read them. */
    public static void refuseAmong(Iterable<Map.Entry<String, String>> entries, String exposure) {
        for (Map.Entry<String, String> entry : entries) {
            if (isSecret(entry.getKey(), entry.getValue())) {
                throw new TarucaException(
                        ErrorCode.USAGE,
                        entry.getKey() + " looks like a secret, and " + exposure + ".",
                        "Put it in a Hadoop credential provider or the cluster's own configuration, and a JDBC URL in the file that "
                                + Key.HIVE_URL_FILE + " or " + Key.IMPALA_URL_FILE + " names.");
            }
        }
    }

    /** Read on first use, from hadoop.security.sensitive-config-keys. */
    private static final class HadoopsList {
        static final ConfigRedactor REDACTOR = new ConfigRedactor(new Configuration());
    }
}
