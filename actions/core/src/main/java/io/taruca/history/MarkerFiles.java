package io.taruca.history;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.TarucaException;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import io.taruca.journal.MarkerEdit;
import io.taruca.journal.TableLock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.immutables.value.Value;

/**
 * Keeps the markers in step with the rows. A published change leaves its markers owed, and whoever then brings the last
 * awaited catalog in line writes them, for any load.
 */
public final class MarkerFiles {
    private static final String OWED = "markers.json";

    @Value.Immutable
    @ValueStyle
    @JsonDeserialize(as = ImmutableOwedMarker.class)
    interface OwedMarker {
        String uri();

        String content();

        /** The load that published the change. */
        String loadId();

        Set<CatalogKind> awaited();
    }

    private final TableLock lock;
    private final FileSystems fileSystems;
    private final Location owedFile;

    public MarkerFiles(TableLock lock, FileSystems fileSystems) {
        this.lock = lock;
        this.fileSystems = fileSystems;
        this.owedFile = lock.owner().child(OWED);
    }

    private Map<String, OwedMarker> owed() throws IOException {
        Map<String, OwedMarker> owed = new TreeMap<>();
        for (OwedMarker marker :
                lock.journal().read(owedFile, OwedMarker[].class).orElse(new OwedMarker[0])) {
            owed.put(marker.uri(), marker);
        }
        return owed;
    }

    /** What each of these holds or is about to hold, if it does. */
    public Map<String, String> contents(Set<String> uris) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        Map<String, OwedMarker> owed = uris.isEmpty() ? Collections.emptyMap() : owed();
        for (String uri : uris) {
            OwedMarker coming = owed.get(uri);
            if (coming != null) {
                contents.put(uri, coming.content());
            } else if (fileSystems.locate(uri).exists()) {
                contents.put(uri, fileSystems.locate(uri).readText().trim());
            }
        }
        return contents;
    }

    public void withdraw(MarkerEdit edit) throws IOException {
        for (String uri : edit.withdrawn()) {
            Location marker = fileSystems.locate(uri);
            if (marker.exists()) {
                marker.delete();
                marker.parent().sync(Collections.singleton(""));
            }
        }
    }

    /** For a change that is reverted. */
    public void putBack(MarkerEdit edit) throws IOException {
        Set<String> owed = owed().keySet();
        for (Map.Entry<String, String> marker : edit.earlier().entrySet()) {
            if (edit.withdrawn().contains(marker.getKey())
                    && !owed.contains(marker.getKey())
                    && !fileSystems.locate(marker.getKey()).exists()) {
                write(marker.getKey(), marker.getValue());
            }
        }
    }

    /** For a change that is published. */
    public void owe(MarkerEdit edit, String loadId) throws IOException {
        Map<String, OwedMarker> owed = owed();
        owed.keySet().removeAll(edit.withdrawn());
        edit.written()
                .forEach((uri, content) -> owed.put(
                        uri,
                        ImmutableOwedMarker.builder()
                                .uri(uri)
                                .content(content)
                                .loadId(loadId)
                                .awaited(edit.awaited())
                                .build()));
        lock.save(owedFile, owed.values());
    }

    public interface LoadFilter {
        boolean accepts(String loadId) throws IOException;
    }

    /** The markers of the loads that {@code loads} accepts no longer wait for {@code catalog}. */
    public void release(CatalogKind catalog, LoadFilter loads) throws IOException {
        List<OwedMarker> before = new ArrayList<>(owed().values());
        Set<String> released = new HashSet<>();
        for (String id : before.stream().map(OwedMarker::loadId).collect(toSet())) {
            if (loads.accepts(id)) {
                released.add(id);
            }
        }
        List<OwedMarker> after = before.stream()
                .map(marker -> released.contains(marker.loadId())
                        ? ImmutableOwedMarker.copyOf(marker)
                                .withAwaited(marker.awaited().stream()
                                        .filter(kind -> kind != catalog)
                                        .collect(toSet()))
                        : marker)
                .collect(toList());
        if (!after.equals(before)) {
            lock.save(owedFile, after);
        }
    }

    /** Writes those that wait for nothing. */
    public void writeDue() throws IOException {
        Map<String, OwedMarker> owed = owed();
        Set<String> withdrawn = owed.isEmpty() ? Collections.emptySet() : withdrawnByPending();
        List<OwedMarker> due = owed.values().stream()
                .filter(marker -> marker.awaited().isEmpty() && !withdrawn.contains(marker.uri()))
                .collect(toList());
        for (OwedMarker marker : due) {
            write(marker.uri(), marker.content());
            owed.remove(marker.uri());
        }
        if (!due.isEmpty()) {
            lock.save(owedFile, owed.values());
        }
    }

    /** Those of {@code uris} that are not there, not owed and not withdrawn by the pending change. */
    public Set<String> missing(Set<String> uris) throws IOException {
        Set<String> missing = new TreeSet<>(uris);
        missing.removeAll(contents(uris).keySet());
        missing.removeAll(withdrawnByPending());
        return missing;
    }

    private Set<String> withdrawnByPending() throws IOException {
        return lock.pending()
                .map(pending -> pending.change().markerEdit())
                .map(MarkerEdit::withdrawn)
                .orElse(Collections.emptySet());
    }

    public void write(String uri, String content) throws IOException {
        Location marker = fileSystems.locate(uri);
        try {
            marker.replaceText(content.isEmpty() ? "" : content + "\n");
        } catch (IOException e) {
            throw TarucaException.from(e)
                    .withEffect("The rows are in the table, but the marker " + marker + " is missing.");
        }
    }
}
