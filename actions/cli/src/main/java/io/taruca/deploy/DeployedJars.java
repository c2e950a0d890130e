package io.taruca.deploy;

import static java.util.stream.Collectors.toList;

import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.VersionUtil;

/** The jars that a deployed workflow gives its launchers. */
public final class DeployedJars {
    static final String FILE = "config-default.xml";

    private final List<Location> paths = new ArrayList<>();

    /** {@code application} is the workflow's folder. */
    DeployedJars(Location application) throws IOException {
        try (InputStream in = application.child(FILE).open()) {
            Configuration defaults = new Configuration(false);
            defaults.addResource(in);
            for (String set : Arrays.asList("coreJars", "sparkJars")) {
                for (String uri : defaults.getTrimmedStringCollection(set)) {
                    paths.add(application
                            .root()
                            .child(new Path(uri).toUri().getPath().substring(1)));
                }
            }
        }
    }

    /** How these differ from the command's {@code own}, and what to do. Empty if they are the same. */
    public Optional<String> differenceFrom(DeployedJars own) throws IOException {
        // Each set's folder is named for its content.
        if (names().equals(own.names())) {
            return Optional.empty();
        }
        Optional<String> release = release();
        Optional<String> ownRelease = own.release();
        int order = release.isPresent() && ownRelease.isPresent()
                ? VersionUtil.compareVersions(release.get(), ownRelease.get())
                : 0;
        String which = order == 0
                ? "The deployed jars differ from this command's."
                : "The deployed jars are of release " + release.get() + ", " + (order < 0 ? "older" : "newer")
                        + " than this command's " + ownRelease.get() + ".";
        return Optional.of(which + " The trial has run this command's, and loads run the deployed ones. "
                + (order > 0 ? "Check with that release." : "Run 'taruca deploy'."));
    }

    private List<String> names() {
        return paths.stream().map(Location::name).collect(toList());
    }

    /** Maven writes it into each of Taruca's jars, which come first. */
    private Optional<String> release() throws IOException {
        for (Location folder : paths.subList(0, Math.min(1, paths.size()))) {
            for (FileInfo jar : folder.listVisible()) {
                try (ZipInputStream zip =
                        new ZipInputStream(folder.child(jar.name()).open())) {
                    for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                        if (entry.getName().matches("META-INF/maven/io\\.taruca/[^/]+/pom\\.properties")) {
                            Properties maven = new Properties();
                            maven.load(zip);
                            return Optional.ofNullable(maven.getProperty("version"));
                        }
                    }
                }
            }
        }
        return Optional.empty();
    }
}
