package io.taruca.deploy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.Key;
import io.taruca.io.Location;
import io.taruca.step.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.security.MessageDigest;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.regex.Pattern;

/** Sets of jars on HDFS. Each lies in a folder named for its content, so a running workflow keeps those that it began with. */
final class Jars {
    /**
     * A version runs from the first dash before a digit to the end, whatever a vendor adds to it. Two libraries have a
     * number in their own name.
     */
    private static final Pattern JAR_NAME =
            Pattern.compile("^(hive-shims-0\\.2\\d\\w?|log4j-1\\.2-api|.+?)(-\\d.*)?\\.jar$");

    private final Location own;
    private final Location deployed;
    private final Log log;

    /** {@code own} is the installation's lib folder. */
    Jars(Location own, Location deployed, Log log) {
        this.own = own;
        this.deployed = deployed;
        this.log = log;
    }

    /** What every action needs, as Oozie's libpath. */
    String core() throws IOException {
        return put("core", in(own.child("core")));
    }

    String spark() throws IOException {
        return put("spark", in(own.child("spark")));
    }

    /**
     * The jars of a Spark installation, and those of Taruca's that it lacks, such as Delta's. Its Hadoop and its copies
     * of the core libraries are left out, since the launcher has both.
     */
    String spark(Location installation) throws IOException {
        if (!installation.root().identity().equals(deployed.root().identity())) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    Key.OOZIE_SPARK_JARS + " names " + installation + ", and Oozie takes jars only from "
                            + deployed.root() + ", where the workflows are.",
                    "Copy the folder to that file system, or unset the key.");
        }
        // Spark's own Guava is too old for a Hadoop that does not shade it.
        List<Location> theirs = in(installation).stream()
                .filter(jar -> !library(jar).equals("guava"))
                .collect(toList());
        if (theirs.stream().noneMatch(jar -> jar.name().startsWith("spark-sql_2.12-3.5."))) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    Key.OOZIE_SPARK_JARS + " names " + installation + ", which has no spark-sql_2.12-3.5.*.jar.",
                    "Name an HDFS folder with the jars of Spark 3.5 for Scala 2.12, or unset it.");
        }
        List<Location> lacking = without(in(own.child("spark")), theirs);
        StringJoiner path = new StringJoiner(",");
        without(without(theirs, in(own.child("core"))), in(own.child("client"))).forEach(jar -> path.add(jar.uri()));
        return (lacking.isEmpty() ? path : path.add(put("spark-additions", lacking))).toString();
    }

    private static List<Location> without(List<Location> jars, List<Location> others) {
        Set<String> libraries = others.stream().map(Jars::library).collect(toSet());
        return jars.stream().filter(jar -> !libraries.contains(library(jar))).collect(toList());
    }

    /** A jar's name without its version. */
    private static String library(Location jar) {
        return library(jar.name());
    }

    static String library(String jarName) {
        return JAR_NAME.matcher(jarName).replaceFirst("$1");
    }

    private static List<Location> in(Location folder) throws IOException {
        return folder.listVisible().stream()
                .filter(entry -> entry.name().endsWith(".jar"))
                .map(entry -> folder.child(entry.name()))
                .collect(toList());
    }

    private static boolean isTarucas(Location jar) {
        return jar.name().startsWith("taruca-");
    }

    /** Taruca's own jars lie apart from the libraries, so that a new release uploads little. */
    private String put(String name, List<Location> jars) throws IOException {
        List<Location> tarucas = jars.stream().filter(Jars::isTarucas).collect(toList());
        List<Location> libraries = without(jars, tarucas);
        StringJoiner path = new StringJoiner(",");
        if (!tarucas.isEmpty()) {
            path.add(upload("taruca-" + name, tarucas));
        }
        if (!libraries.isEmpty()) {
            path.add(upload(name, libraries));
        }
        return path.toString();
    }

    private String upload(String name, List<Location> jars) throws IOException {
        MessageDigest content = Hashes.sha256();
        for (Location jar : jars) {
            content.update((jar.name() + jar.fileSizes()).getBytes(UTF_8));
            // Other jars have their version in their name.
            if (isTarucas(jar)) {
                content.update(Files.readAllBytes(Paths.get(jar.path())));
            }
        }
        Location folder = deployed.child(name + "-" + Hashes.hex(content).substring(0, 16));
        // A trial's deployment lies inside the real one, and borrows the sets that are there.
        Location borrowed = deployed.parent().parent().child(deployed.name()).child(folder.name());
        if (Scratch.is(deployed.parent()) && borrowed.exists()) {
            return borrowed.uri();
        }
        if (!folder.exists()) {
            log.info("Uploading " + Texts.count(jars.size(), "jar") + " to " + folder);
            Location draft = deployed.child("." + UUID.randomUUID()).makeFolders();
            for (Location jar : jars) {
                jar.copyTo(draft.child(jar.name()));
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
}
