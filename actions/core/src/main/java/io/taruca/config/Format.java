package io.taruca.config;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import javax.annotation.Nullable;

/** The name of a table format, as a definition and the journal state it. Its behaviour is looked up by that name. */
public final class Format implements Serializable {
    public static final Format PARQUET = of("parquet");
    public static final Format ORC = of("orc");
    public static final Format AVRO = of("avro");

    private static final long serialVersionUID = 1L;
    private static final List<Format> BUILT_IN = Arrays.asList(PARQUET, ORC, AVRO);

    /** It opens no jar beyond the one that has the wanted format, which matters to a short run. */
    private static final ServiceLoader<FormatTraits> PROVIDERS =
            ServiceLoader.load(FormatTraits.class, Format.class.getClassLoader());

    private final String name;

    private Format(String name) {
        this.name = name;
    }

    /** In any letter case. The format need not be installed. */
    @JsonCreator
    public static Format of(String name) {
        return new Format(Texts.lower(name));
    }

    /** Those on the class path: the built-in ones, and then the others by name. */
    public static synchronized List<Format> installed() {
        Set<Format> others = new TreeSet<>(Comparator.comparing(Format::toString));
        PROVIDERS.forEach(traits -> others.add(traits.name()));
        Set<Format> all = new LinkedHashSet<>(BUILT_IN);
        all.addAll(others);
        return new ArrayList<>(all);
    }

    private static synchronized Optional<FormatTraits> find(Format format) {
        for (FormatTraits traits : PROVIDERS) {
            if (traits.name().equals(format)) {
                return Optional.of(traits);
            }
        }
        return Optional.empty();
    }

    public boolean isInstalled() {
        return find(this).isPresent();
    }

    /** Refuses a format that is not installed, as a stored table may have. */
    public FormatTraits traits() {
        return find(this)
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.TABLE_UNSUPPORTED,
                        "the table is stored as " + Texts.quote(name) + ", and this installation has only "
                                + installed() + ".",
                        "Use the release of Taruca that wrote it, or a later one."));
    }

    /** As the journal and the names of flags spell it. */
    @JsonValue
    public String upperCase() {
        return name.toUpperCase(Locale.ROOT);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Format && name.equals(((Format) other).name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
