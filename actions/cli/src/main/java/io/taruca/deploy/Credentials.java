package io.taruca.deploy;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.taruca.catalog.HiveUrl;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Secrets;
import io.taruca.config.Settings;
import io.taruca.engine.SparkSetup;
import io.taruca.io.FileSystems;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The delegation tokens that Oozie fetches for an action. It takes no variable in an action's list of them, and fails
 * on a type that is not registered, so deploy writes them into the workflows.
 */
final class Credentials {
    private static final String METASTORE_PRINCIPAL = "hive.metastore.kerberos.principal";

    private final Map<Type, Map<String, String>> declared = new EnumMap<>(Type.class);

    enum Type {
        HCAT,
        HIVE2,
        HBASE;

        @Override
        public String toString() {
            return Texts.lower(name());
        }
    }

    Credentials(Settings settings, FileSystems fileSystems) throws IOException {
        Config config = settings.config();
        for (Type type : listed(config)) {
            declared.put(
                    type,
                    type == Type.HCAT
                            ? metastore(settings)
                            : type == Type.HIVE2 ? hive(config, fileSystems) : hbase(settings));
        }
        config.check();
    }

    static Set<Type> listed(Config config) {
        return config.parse(
                        Key.OOZIE_CREDENTIALS,
                        "some of hcat, hive2 and hbase, with commas between them",
                        text -> Arrays.stream(text.split(","))
                                .map(name -> Type.valueOf(name.trim().toUpperCase(Locale.ROOT)))
                                .collect(toSet()))
                .orElse(Collections.emptySet());
    }

    /** What is not stated here, Oozie takes from its own hive-site.xml. */
    private static Map<String, String> metastore(Settings settings) {
        Map<String, String> properties = new TreeMap<>();
        settings.metastore(SparkSetup.METASTORE_URIS).ifPresent(uris -> properties.put("hcat.metastore.uri", uris));
        settings.metastore(METASTORE_PRINCIPAL)
                .ifPresent(principal -> properties.put("hcat.metastore.principal", principal));
        return properties;
    }

    private static Map<String, String> hive(Config config, FileSystems fileSystems) throws IOException {
        HiveUrl url = HiveUrl.of(config, fileSystems);
        if (!url.principal().isPresent()) {
            config.problem(Key.OOZIE_CREDENTIALS, "lists hive2, which needs ;principal= in Hive's URL");
        }
        Map<String, String> properties = new TreeMap<>();
        properties.put("hive2.jdbc.url", url.withoutLogin());
        properties.put("hive2.server.principal", url.principal().orElse(""));
        return properties;
    }

    /** What is not stated here, Oozie takes from its own hbase-site.xml. */
    private static Map<String, String> hbase(Settings settings) {
        Map<String, String> properties = new TreeMap<>(settings.hadoop());
        properties
                .entrySet()
                .removeIf(entry -> !entry.getKey().matches("(hbase|zookeeper)\\..*")
                        || Secrets.isSecret("hadoop." + entry.getKey(), entry.getValue()));
        return properties;
    }

    /** The workflow with the credentials declared. A metadata node asks for no token of the other catalog's server. */
    String addTo(String workflow) {
        if (declared.isEmpty()) {
            return workflow;
        }
        StringBuilder xml = new StringBuilder("</global>\n\n  <credentials>\n");
        declared.forEach((type, properties) -> {
            xml.append(String.format("    <credential name=\"%s\" type=\"%<s\">\n", type));
            properties.forEach((name, value) -> xml.append(String.format(
                    "      <property><name>%s</name><value>%s</value></property>\n", literal(name), literal(value))));
            xml.append("    </credential>\n");
        });
        StringBuffer secured = new StringBuffer();
        Matcher action = Pattern.compile("<action name=\"([^\"]+)\"")
                .matcher(workflow.replace("</global>", xml + "  </credentials>"));
        while (action.find()) {
            String node = action.group(1);
            String wanted = declared.keySet().stream()
                    .filter(type -> !(type == Type.HCAT && node.endsWith("-hive"))
                            && !(type == Type.HIVE2 && node.endsWith("-spark")))
                    .map(Type::toString)
                    .collect(joining(","));
            action.appendReplacement(secured, wanted.isEmpty() ? "$0" : "$0 cred=\"" + wanted + "\"");
        }
        return action.appendTail(secured).toString();
    }

    /** Oozie evaluates these texts as expressions. */
    private static String literal(String text) {
        return StringEscapeUtils.escapeXml10(text.replace("${", "${'$'}{"));
    }
}
