package io.taruca.table;

import io.taruca.common.ValueStyle;
import io.taruca.io.Location;
import java.util.regex.Pattern;
import org.immutables.value.Value;

/** A data file of the main table, whoever wrote it. */
@Value.Immutable(builder = false)
@ValueStyle
public abstract class StoredFile {
    private static final Pattern OWN_NAME = Pattern.compile("part-\\d{5,}-[0-9a-f-]{36}\\.[a-z]+");

    @Value.Parameter
    public abstract Location location();

    /** As Taruca spells it. */
    @Value.Parameter
    public abstract String partition();

    @Value.Parameter
    public abstract long size();

    /** Its name in the table, which a replaced file does not keep. */
    @Value.Parameter
    public abstract String name();

    /** Names the files in which another writer has deleted some of its rows. Empty if there are none. */
    @Value.Default
    public String deletions() {
        return "";
    }

    /** As a change names it, wherever it lies. */
    public String path() {
        return partition().isEmpty() ? name() : partition() + "/" + name();
    }

    /** Whether its name is none that Taruca gives, or another writer has changed its rows. */
    public boolean foreign() {
        return !deletions().isEmpty() || !OWN_NAME.matcher(name()).matches();
    }
}
