package io.taruca.data;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import java.io.Serializable;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** A column as it is stored. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableField.class)
public abstract class Field implements Serializable {
    private static final long serialVersionUID = 1L;

    @Value.Parameter
    public abstract String name();

    @Value.Parameter
    public abstract ColumnType type();

    @Value.Auxiliary
    public abstract @Nullable String comment();

    /** The column family, in HBase tables. */
    public abstract @Nullable String family();

    public static Field of(String name, ColumnType type) {
        return ImmutableField.builder().name(name).type(type).build();
    }

    @Override
    public String toString() {
        return name() + " " + type() + (family() == null ? "" : " in family " + family());
    }
}
