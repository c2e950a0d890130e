package io.taruca.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.config.CatalogKind;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.TableSchema;
import java.util.Collections;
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
    @JsonProperty("shape")
    @Nullable
    TableSchema schema();

    /** Partitions that a catalog keeps outside the table's folder, by catalog, as last seen. */
    Map<CatalogKind, Set<String>> elsewhere();

    /** After an undo, how many of the schema's fields the remaining loads have. Null if all of them count. */
    @Nullable
    Integer standingFields();

    /** The schema of undone loads that a later load has replaced, and that a catalog may still have. */
    @JsonProperty("formerShape")
    @Nullable
    TableSchema formerSchema();

    default Set<String> keptElsewhereBy(CatalogKind catalog) {
        return elsewhere().getOrDefault(catalog, Collections.emptySet());
    }

    /** Whether no load stands, so that any rows in the table are another tool's. */
    default boolean unloaded() {
        return schema() == null || Integer.valueOf(0).equals(standingFields());
    }

    /** {@code defined} as it would be stored. What only undone loads have defined may be defined anew. */
    default TableSchema admit(TableSchema defined) {
        TableSchema stored = schema();
        Integer standing = standingFields();
        if (stored == null || standing == null || defined.canSucceed(stored)) {
            return defined.succeeding(stored);
        }
        return defined.succeeding(
                standing == 0
                        ? null
                        : ImmutableTableSchema.copyOf(stored)
                                .withFields(stored.fields().subList(0, standing)));
    }
}
