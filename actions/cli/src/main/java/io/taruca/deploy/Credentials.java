package io.taruca.deploy;

import static java.util.stream.Collectors.toList;

import io.taruca.catalog.HiveUrl;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Secrets;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.table.TableFormat;
import io.taruca.table.TableServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.w3c.dom.Element;

/**
 * The delegation tokens that Oozie fetches for an action. It takes no variable in an action's list of them, and fails
 * on a type that is not registered, so deploy writes them into the workflows.
 */
public final class Credentials {
    /** The type that fetches the metastore's token. */
    public static final String HCAT = "hcat";
    /** The type that fetches HiveServer2's token. */
    public static final String HIVE2 = "hive2";

    private static final String METASTORE_PRINCIPAL = "hive.metastore.kerberos.principal";

    /** Each listed type's properties. */
    private final Map<String, Map<String, String>> declared = new LinkedHashMap<>();

    Credentials(Settings settings, FileSystems fileSystems) throws IOException {
        Config config = settings.config();
        for (String type : listed(config)) {
            Map<String, String> properties = ofFormatServers(type, settings);
            if (type.equals(HCAT)) {
                properties.putAll(metastore(settings));
            } else if (type.equals(HIVE2)) {
                properties.putAll(hive(config, fileSystems));
            }
            declared.put(type, properties);
        }
        config.check();
    }

    /** The types in {@code oozie.credentials}: the catalogs' first, and then those of the formats' servers. */
    public static List<String> listed(Config config) {
        List<String> known = knownTypes();
        int last = known.size() - 1;
        String wanted = "some of " + String.join(", ", known.subList(0, last)) + " and " + known.get(last)
                + ", with commas between them";
        return config.parse(Key.OOZIE_CREDENTIALS, wanted, text -> chosen(text, known))
                .orElse(Collections.emptyList());
    }

    private static List<String> chosen(String text, List<String> known) {
        List<String> named = Arrays.stream(text.split(","))
                .map(name -> Texts.lower(name.trim()))
                .collect(toList());
        if (!known.containsAll(named)) {
            throw new IllegalArgumentException(text);
        }
        return known.stream().filter(named::contains).collect(toList());
    }

    private static List<String> knownTypes() {
        Set<String> types = new LinkedHashSet<>(Arrays.asList(HCAT, HIVE2));
        formatServers().forEach(server -> types.add(server.credentialType()));
        return new ArrayList<>(types);
    }

    private static List<TableServer> formatServers() {
        List<TableServer> servers = new ArrayList<>();
        TableFormat.installed().forEach(format -> format.server().ifPresent(servers::add));
        return servers;
    }

    /** What is not stated here, Oozie takes from its own hive-site.xml. */
    private static Map<String, String> metastore(Settings settings) {
        Map<String, String> properties = new TreeMap<>();
        settings.metastore(Settings.METASTORE_URIS).ifPresent(uris -> properties.put("hcat.metastore.uri", uris));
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

    /** What is not stated here, Oozie takes from its own copy of that server's site file. */
    private static Map<String, String> ofFormatServers(String type, Settings settings) {
        Map<String, String> properties = new TreeMap<>();
        for (TableServer server : formatServers()) {
            if (server.credentialType().equals(type)) {
                settings.hadoop().forEach((key, value) -> {
                    if (server.isItsSetting(key) && !Secrets.isSecret("hadoop." + key, value)) {
                        properties.put(key, value);
                    }
                });
            }
        }
        return properties;
    }

    /** Declares the credentials, and has the actions ask for them. Those that an admin wrote into the file stay. */
    void addTo(XmlFile workflow) {
        if (declared.isEmpty()) {
            return;
        }
        Element section = XmlFile.child(workflow.root(), "credentials").orElseGet(() -> addSection(workflow));
        declared.forEach((type, properties) -> {
            if (XmlFile.children(section, "credential").stream()
                    .noneMatch(own -> own.getAttribute("name").equals(type))) {
                Element credential = workflow.appendLine(section, workflow.element("credential"));
                credential.setAttribute("name", type);
                credential.setAttribute("type", type);
                properties.forEach((name, value) -> workflow.appendLine(
                        credential, workflow.property(Expressions.literal(name), Expressions.literal(value))));
            }
        });
        XmlFile.children(workflow.root(), "action").forEach(this::askForTokens);
    }

    /** Oozie's schema wants it just before the start. */
    private static Element addSection(XmlFile workflow) {
        Element start = XmlFile.child(workflow.root(), "start").orElseThrow(() -> workflow.invalid("has no <start>."));
        Element section = workflow.element("credentials");
        workflow.root().insertBefore(section, start);
        workflow.root().insertBefore(workflow.text("\n" + XmlFile.lineStart(start)), start);
        return section;
    }

    /** A metadata node asks for no token of the other catalog's server. */
    private void askForTokens(Element action) {
        String node = action.getAttribute("name");
        Set<String> wanted = new LinkedHashSet<>(declared.keySet());
        wanted.removeIf(type ->
                (type.equals(HCAT) && node.endsWith("-hive")) || (type.equals(HIVE2) && node.endsWith("-spark")));
        Arrays.stream(action.getAttribute("cred").split(","))
                .map(String::trim)
                .filter(own -> !own.isEmpty())
                .forEach(wanted::add);
        if (!wanted.isEmpty()) {
            action.setAttribute("cred", String.join(",", wanted));
        }
    }
}
