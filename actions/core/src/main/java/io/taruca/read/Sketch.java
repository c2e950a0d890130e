package io.taruca.read;

import io.taruca.common.ValueStyle;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** One way to read a sample file: the keys that it needs, and its fields. */
@Value.Immutable
@ValueStyle
public abstract class Sketch {
    public abstract Map<Key, String> keys();

    public abstract List<SketchField> fields();

    /** The fields that no column can hold. */
    public abstract List<String> unloadable();

    /** A field of the file. */
    @Value.Immutable
    @ValueStyle
    public abstract static class SketchField {
        /** Empty if the file does not name it. */
        public abstract Optional<String> name();

        /** Empty unless the file states it. */
        public abstract Optional<ColumnType> type();

        /** Whether the file says that it is text, which may still spell a date. */
        @Value.Default
        public boolean text() {
            return false;
        }

        public abstract Optional<Integer> width();

        /** Whether a {@code C=value} folder gives it. */
        @Value.Default
        public boolean folder() {
            return false;
        }

        /** Whether it may first appear far into the file. */
        @Value.Default
        public boolean optional() {
            return false;
        }
    }
}
