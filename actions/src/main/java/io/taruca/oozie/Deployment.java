package io.taruca.oozie;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Hashes;
import io.taruca.common.Log;
import io.taruca.common.Texts;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.fs.Disks;
import io.taruca.fs.FileInfo;
import io.taruca.fs.Location;
import io.taruca.input.InputFile;
import io.taruca.journal.Retention;
import io.taruca.step.Context;
import io.taruca.step.Preflight;
import io.taruca.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;

/**
 * Taruca's files on HDFS. A set of jars lies in a folder named for its content and never changes, so a running
 * workflow keeps the jars that it started with.
 */
public final class Deployment {
    private static final List<String> WORKFLOWS = Arrays.asList("load", "step");

    private final Config config;
    private final Disks disks;
    private final Location root;
    private final Log log;

    public Deployment(Settings settings, Log log) throws IOException {
        this.config = settings.config();
        this.log = log;
        Map<String, String> hadoop = new TreeMap<>(settings.hadoop());
        hadoop.put("fs.defaultFS", config.text(Key.OOZIE_NAME_NODE));
        config.text(Key.OOZIE_RESOURCE_MANAGER);
        config.number(Key.OOZIE_LAUNCHER_MEMORY, 512);
        config.check();
        disks = new Disks(hadoop);
        root = disks.locateOnCluster(
                config.stated(Key.OOZIE_DEPLOY_FOLDER).orElse("/user/" + Oozie.user() + "/taruca"));
    }

    Location application(String name) {
        return root.child("workflows").child(name);
    }

    /** Uploads the jars and workflows that differ from what is there. */
    public void putProduct() throws IOException {
        Location home = disks.locate(System.getProperty("taruca.home", "."));
        Location lib = disks.locate(System.getProperty(
                "taruca.lib", home.child("actions/target/lib").path()));
        Location actions = lib.parent().child("taruca-actions.jar");
        String core = putJars("actions", Collections.singletonList(actions)) + ","
                + putJars("core", jarsIn(lib.child("core")));
        Optional<String> clusterSpark = config.stated(Key.OOZIE_SPARK_JARS);
        String spark = clusterSpark.isPresent()
                ? disks.locateOnCluster(clusterSpark.get()).uri()
                : putJars("spark", jarsIn(lib.child("spark")));
        Configuration defaults = new Configuration(false);
        defaults.set("coreJars", core);
        defaults.set("sparkJars", spark);
        try (InputStream options = requireNonNull(Deployment.class.getResourceAsStream("/io/taruca/jvm.options"))) {
            defaults.set("jvmOptions", String.join(" ", IOUtils.readLines(options, UTF_8)));
        }
        StringWriter xml = new StringWriter();
        defaults.writeXml(xml);
        for (String name : WORKFLOWS) {
            put(xml.toString(), application(name).child("config-default.xml"));
            put(
                    home.child("workflows/" + name + "/workflow.xml").readText(),
                    application(name).child("workflow.xml"));
        }
        put(
                home.child("workflows/daily/coordinator.xml").readText(),
                application("daily").child("coordinator.xml"));
    }

    public boolean hasProduct() throws IOException {
        return application("daily").child("coordinator.xml").exists();
    }

    private static List<Location> jarsIn(Location folder) throws IOException {
        return folder.listVisible().stream()
                .map(entry -> folder.child(entry.name()))
                .collect(toList());
    }

    private String putJars(String name, List<Location> jars) throws IOException {
        MessageDigest content = Hashes.sha256();
        for (Location jar : jars) {
            content.update((jar.name() + jar.fileSizes()).getBytes(UTF_8));
            // Other jars have their version in their name.
            if (jar.name().startsWith("taruca")) {
                content.update(Files.readAllBytes(Paths.get(jar.path())));
            }
        }
        Location folder =
                root.child("lib").child(name + "-" + Hashes.hex(content).substring(0, 16));
        if (!folder.exists()) {
            log.info("Uploading " + Texts.count(jars.size(), "jar") + " to " + folder);
            Location draft = folder.parent().child("." + UUID.randomUUID()).makeFolders();
            for (Location jar : jars) {
                copy(jar, draft.child(jar.name()));
            }
            try {
                draft.renameTo(folder);
            } catch (IOException e) {
                draft.delete();
                if (!folder.exists()) {
                    throw e;
                }
            }
        }
        return folder.uri();
    }

    private static void copy(Location from, Location to) throws IOException {
        try (InputStream in = from.open();
                OutputStream out = to.create()) {
            IOUtils.copy(in, out, 1 << 16);
        }
    }

    public Location tableFile(Table table) {
        return root.child("tables").child(table.qualifiedName()).child("table.properties");
    }

    public Location settingsFile(Table table) {
        return tableFile(table).parent().child("settings.properties");
    }

    public void put(String text, Location file) throws IOException {
        if (!holds(file, text)) {
            Location draft = file.parent().makeFolders().child("." + UUID.randomUUID());
            draft.writeText(text);
            draft.replace(file);
            log.info("Updated " + file);
        }
    }

    private static boolean holds(Location file, String text) throws IOException {
        return file.exists() && file.readText().equals(text);
    }

    /** The deployed file if it has this text. Otherwise a copy, so that one job does not change every other's. */
    public Location deployedOrCopy(String text, Location deployed) throws IOException {
        if (!deployed.exists() || holds(deployed, text)) {
            put(text, deployed);
            return deployed;
        }
        Location copy =
                deployed.parent().child(Hashes.of(text).substring(0, 16)).child(deployed.name());
        put(text, copy);
        return copy;
    }

    /** The inputs as a launcher can read them: local files are uploaded under their own names. */
    public List<String> reachable(List<String> inputs, Duration retention) throws IOException {
        List<String> uris = new ArrayList<>();
        List<Location> local = new ArrayList<>();
        for (String input : inputs) {
            Location location = disks.locate(input);
            if (location.local()) {
                local.add(location);
            } else {
                uris.add(location.uri());
            }
        }
        if (!local.isEmpty()) {
            Location uploads = root.child("uploads");
            List<InputFile> files = InputFile.find(local);
            sweep(uploads, retention);
            Location batch = uploads.child(UUID.randomUUID().toString()).makeFolders();
            disks.makePrivate(batch);
            for (int i = 0; i < files.size(); i++) {
                Location target = batch.child(String.valueOf(i))
                        .makeFolder()
                        .child(files.get(i).name());
                copy(files.get(i).location(), target);
                uris.add(target.uri());
            }
            log.info("Uploaded " + Texts.count(files.size(), "file") + " to " + batch);
        }
        return uris;
    }

    private static void sweep(Location uploads, Duration retention) throws IOException {
        long limit =
                System.currentTimeMillis() - Math.max(retention.toMillis(), Retention.LEAST_STAGING_AGE.toMillis());
        for (FileInfo batch : uploads.list()) {
            if (batch.modifiedMillis() < limit) {
                uploads.child(batch.name()).delete();
            }
        }
    }

    /** What every job needs to know of the cluster and the table. */
    public Properties job(Location tableFile, Location settingsFile, Context context, Map<String, String> overrides)
            throws IOException {
        Properties job = new Properties();
        job.setProperty("user.name", Oozie.user());
        job.setProperty("nameNode", config.text(Key.OOZIE_NAME_NODE));
        job.setProperty("resourceManager", config.text(Key.OOZIE_RESOURCE_MANAGER));
        job.setProperty("tarucaRoot", root.uri());
        job.setProperty("queue", config.text(Key.OOZIE_QUEUE));
        job.setProperty("launcherMemory", config.text(Key.OOZIE_LAUNCHER_MEMORY));
        config.stated(Key.OOZIE_JAVA_HOME).ifPresent(home -> job.setProperty("launcherEnv", "JAVA_HOME=" + home));
        job.setProperty("jobName", context.table().qualifiedName());
        job.setProperty("table", tableFile.uri());
        job.setProperty("settings", settingsFile.uri());
        job.setProperty("sparkInEveryStep", String.valueOf(Preflight.needsSpark(context)));
        JobProperties.override(job, overrides);
        return job;
    }
}
