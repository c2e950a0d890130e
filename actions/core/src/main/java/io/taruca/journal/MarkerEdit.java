package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import java.util.Map;
import java.util.Set;
import org.immutables.value.Value;

/** What a change does to marker files, each named by its URI. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableMarkerEdit.class)
public interface MarkerEdit {
    /** Deleted before any row moves. */
    Set<String> withdrawn();

    /** What each is to hold once the catalogs have the change. */
    Map<String, String> written();

    /** What those of either kind held before. */
    Map<String, String> earlier();

    /** The catalogs that are on. */
    Set<CatalogKind> awaited();
}
