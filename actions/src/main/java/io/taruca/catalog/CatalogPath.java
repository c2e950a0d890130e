package io.taruca.catalog;

import io.taruca.fs.Location;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A folder as a catalog names it. Servers may spell its host differently, and Spark may escape its path. */
final class CatalogPath {
    private final String uri;

    CatalogPath(String uri) {
        this.uri = uri;
    }

    private String path() {
        return uri.replaceFirst("^[\\w+.-]+:(//[^/]*)?", "").replaceAll("/+$", "");
    }

    private boolean onKindOfDiskAs(Location location) {
        return uri.startsWith("file:") == location.local();
    }

    boolean is(Location expected) {
        return onKindOfDiskAs(expected)
                && (path().equals(expected.path())
                        || path().equals(new Path(expected.uri()).toUri().getRawPath()));
    }

    /** The rest of the path, if it lies beneath {@code table}. */
    Optional<String> within(Location table) {
        String top = table.path() + "/";
        return onKindOfDiskAs(table) && path().startsWith(top)
                ? Optional.of(path().substring(top.length()))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return uri;
    }
}
