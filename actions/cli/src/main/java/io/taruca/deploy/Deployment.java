package io.taruca.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.Libraries;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.ForwardedKeys;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.definition.TableDefinition;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.oozie.JobProperties;
import io.taruca.step.Context;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * One table's files on HDFS. Each is replaced whole and only if it differs, so deploying disturbs no running load. Tables
 * share only the folders of jars, which never change.
 */
public final class Deployment {
    public static final String TABLES = "tables";
    private static final List<String> WORKFLOWS = Arrays.asList("load", "step");

    private final Settings settings;
    private final Config config;
    private final FileSystems fileSystems;
    private final Location root;
    private final Log log;

    public Deployment(Settings settings, Log log) throws IOException {
        this.settings = settings;
        this.config = settings.config();
        this.log = log;
        Map<String, String> hadoop = new TreeMap<>(settings.hadoop());
        hadoop.put("fs.defaultFS", config.text(Key.OOZIE_NAME_NODE));
        config.text(Key.OOZIE_RESOURCE_MANAGER);
        config.number(Key.OOZIE_LAUNCHER_MEMORY, 512);
        Credentials.listed(config);
        config.check();
        fileSystems = new FileSystems(hadoop);
        root = fileSystems.locateOnCluster(
                config.stated(Key.OOZIE_DEPLOY_FOLDER).orElse(usualRoot()));
    }

    public static String usualRoot() throws IOException {
        return "/user/" + Oozie.user() + "/taruca";
    }

    public Location root() {
        return root;
    }

    /** Holds the table's definition, settings and workflows. Jobs know it as {@code tarucaRoot}. */
    public Location tableRoot() {
        return root.child(TABLES).child(Texts.lower(config.text(Key.DATABASE) + "." + config.text(Key.NAME)));
    }

    public Location application(String name) {
        return tableRoot().child("workflows").child(name);
    }

    /** Uploads the jars and the table's workflows, where they differ from what is there. */
    public void putProduct(Context context) throws IOException {
        Location home = fileSystems.locate(System.getProperty("taruca.home", "."));
        Credentials credentials = new Credentials(settings, fileSystems);
        // Before any upload, so that a workflow that is refused changes nothing.
        Map<String, String> workflows = new TreeMap<>();
        for (String name : WORKFLOWS) {
            workflows.put(name, completed(home.child("workflows/" + name + "/workflow.xml"), credentials));
        }
        Jars jars = new Jars(
                fileSystems.locate(
                        System.getProperty("taruca.lib", home.child("lib").path())),
                root.child("lib"),
                log);
        Optional<String> clusterSpark = config.stated(Key.OOZIE_SPARK_JARS);
        Configuration defaults = new Configuration(false);
        defaults.set(
                "sparkJars",
                clusterSpark.isPresent() ? jars.spark(fileSystems.locateOnCluster(clusterSpark.get())) : jars.spark());
        defaults.set("coreJars", jars.core());
        defaults.set(
                "jvmOptions",
                String.join(
                        " ", options("jvm"), options("speed"), Libraries.CONTAINER_LOGGING, "-Djava.io.tmpdir=$PWD"));
        JobDefaults.of(context).forEach(defaults::set);
        StringWriter xml = new StringWriter();
        defaults.writeXml(xml);
        for (Map.Entry<String, String> workflow : workflows.entrySet()) {
            put(xml.toString(), application(workflow.getKey()).child(JobDefaults.FILE));
            put(workflow.getValue(), application(workflow.getKey()).child("workflow.xml"));
        }
        put(
                home.child("workflows/daily/coordinator.xml").readText(),
                application("daily").child("coordinator.xml"));
    }

    /** The installation's workflow, with the keys of the installed formats and the credentials. */
    private String completed(Location file, Credentials credentials) throws IOException {
        XmlFile workflow = XmlFile.parse(file.toString(), file.readText());
        WorkflowGenerator generator = new WorkflowGenerator(ForwardedKeys.all());
        generator.applyTo(workflow);
        List<String> lost = generator.notForwardedBy(workflow);
        if (!lost.isEmpty()) {
            log.warn(file + " does not pass these job properties on, so they have no effect: " + String.join(", ", lost)
                    + ". Copy the comments that mark the generated parts from the workflow in Taruca's package.");
        }
        credentials.addTo(workflow);
        HdfsServers.addTo(workflow);
        LauncherMemory.addTo(workflow);
        return workflow.toText();
    }

    private static String options(String name) throws IOException {
        return IOUtils.resourceToString("/io/taruca/" + name + ".options", UTF_8)
                .trim()
                .replace('\n', ' ');
    }

    public boolean hasProduct() throws IOException {
        return application("daily").child("coordinator.xml").exists();
    }

    public Location tableFile(TableDefinition table) {
        return root.child(TABLES).child(table.qualifiedName()).child("table.properties");
    }

    public Location settingsFile(TableDefinition table) {
        return tableFile(table).parent().child("settings.properties");
    }

    public void put(String text, Location file) throws IOException {
        if (!holds(file, text)) {
            file.replaceText(text);
            log.info("Updated " + file);
        }
    }

    private static boolean holds(Location file, String text) throws IOException {
        return file.exists() && file.readText().equals(text);
    }

    /** The deployed file if it has this text. Otherwise a copy, so that one job does not change every other's. */
    public Location deployedOrCopy(String text, Location deployed) throws IOException {
        Location file = !deployed.exists() || holds(deployed, text)
                ? deployed
                : deployed.parent().child(Hashes.of(text).substring(0, 16)).child(deployed.name());
        put(text, file);
        return file;
    }

    /** The deployed file, which must have this text if it exists. */
    public Location deployed(String text, Location deployed) throws IOException {
        if (deployed.exists() && !holds(deployed, text)) {
            throw new TarucaException(
                    ErrorCode.USAGE,
                    "the local file differs from " + deployed + ", which a coordinator reads.",
                    "Run 'taruca deploy' with the same files first.");
        }
        put(text, deployed);
        return deployed;
    }

    public Uploads uploads() {
        return new Uploads(fileSystems, root.child("uploads"), log);
    }

    /** What every job needs to know of the cluster and the table. */
    public Properties job(Location tableFile, Location settingsFile, Context context, Map<String, String> overrides)
            throws IOException {
        Properties job = new Properties();
        job.setProperty("user.name", Oozie.user());
        job.setProperty("nameNode", config.text(Key.OOZIE_NAME_NODE));
        job.setProperty("tarucaRoot", tableRoot().uri());
        job.setProperty("jobName", context.definition().qualifiedName());
        job.setProperty("table", tableFile.uri());
        job.setProperty("settings", settingsFile.uri());
        job.putAll(JobDefaults.needs(context));
        if (context.definition().merged()) {
            job.setProperty("daysAwaited", "1");
        }
        JobProperties.override(job, overrides);
        return job;
    }
}
