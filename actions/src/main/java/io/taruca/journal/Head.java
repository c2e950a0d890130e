package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.table.CatalogKind;
import io.taruca.table.Shape;
import java.util.Map;
import java.util.Set;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** The table's state, kept where only the lock's holder can change it. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableHead.class)
public interface Head {
    /** Advanced by every publication and every revert. */
    long sequence();

    long timeMillis();

    /** Retention has dealt with every change up to this one. */
    long expiredThrough();

    /** Null until something is published. */
    @Nullable
    Shape shape();

    /** Partitions that a catalog keeps outside the table's folder, by catalog, as last seen. */
    Map<CatalogKind, Set<String>> elsewhere();
}
