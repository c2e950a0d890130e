package io.taruca.catalog;

import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** A folder as a catalog names it. Servers may spell its host differently, and Spark may escape its path. */
public final class CatalogPath {
    private static final Pattern SERVER =
            Pattern.compile("(?<scheme>[\\w+.-]+):(//(?<host>\\[[^]]*]|[^/:]*)(:(?<port>\\d+))?)?");
    private static final String NAME_NODE_PORT = "8020";

    private final String uri;

    public CatalogPath(String uri) {
        this.uri = uri;
    }

    private String path() {
        return uri.replaceFirst("^[\\w+.-]+:(//[^/]*)?", "").replaceAll("/+$", "");
    }

    private boolean onDiskOf(Location location) {
        Matcher own = SERVER.matcher(uri);
        Matcher other = SERVER.matcher(location.uri());
        if (!own.lookingAt() || !other.lookingAt()) {
            // Without a scheme it is on the cluster's default file system.
            return !uri.isEmpty() && !location.local();
        }
        String host = Objects.toString(own.group("host"), "");
        String otherHost = Objects.toString(other.group("host"), "");
        if (location.objectStore()) {
            // A bucket's name is no host, and tools differ in the scheme that they give it.
            return FileSystems.isObjectStore(uri) && host.equals(otherHost);
        }
        return own.group("scheme").equalsIgnoreCase(other.group("scheme"))
                && (host.isEmpty()
                        || otherHost.isEmpty()
                        || (portOf(own).equals(portOf(other)) && sameHost(host, otherHost)));
    }

    private static String portOf(Matcher server) {
        return Objects.toString(server.group("port"), NAME_NODE_PORT);
    }

    /** A nameservice has no address, and so equals only itself. */
    private static boolean sameHost(String one, String other) {
        try {
            return one.equalsIgnoreCase(other)
                    || !Collections.disjoint(
                            Arrays.asList(InetAddress.getAllByName(one)),
                            Arrays.asList(InetAddress.getAllByName(other)));
        } catch (UnknownHostException e) {
            return false;
        }
    }

    public boolean is(Location expected) {
        return (path().equals(expected.path())
                        || path().equals(new Path(expected.uri()).toUri().getRawPath()))
                && onDiskOf(expected);
    }

    /** On whichever file system, as the metastore compares them. */
    boolean hasPathAbove(Location table) {
        return (table.path() + "/").startsWith(path() + "/");
    }

    /** The rest of the path, if it lies beneath {@code table}. */
    Optional<String> within(Location table) {
        String top = table.path() + "/";
        return path().startsWith(top) && onDiskOf(table)
                ? Optional.of(path().substring(top.length()))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return uri;
    }
}
