package io.taruca.config;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.PropertiesConfiguration;
import org.apache.commons.configuration2.ex.ConfigurationRuntimeException;

/** One layer of configuration as it was written, with no list splitting, interpolation or includes. */
public final class PropertiesFile {
    private static final int MAX_MEGABYTES = 8;

    private final String name;
    private final List<Map.Entry<String, String>> entries = new ArrayList<>();

    private PropertiesFile(String name) {
        this.name = name;
    }

    public static PropertiesFile of(String name, Map<String, String> values) {
        PropertiesFile file = new PropertiesFile(name);
        values.forEach(file::add);
        return file;
    }

    public static PropertiesFile read(Location location) throws IOException {
        FileInfo file = location.info()
                .filter(info -> !info.folder())
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.CONFIG_INVALID, "there is no file " + location + ".", "Check the path."));
        if (file.size() > MAX_MEGABYTES << 20) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    location + " is over the limit of " + MAX_MEGABYTES + " MB for a definition or settings.",
                    "Check that it is no data file.");
        }
        try {
            return parse(location.name(), location.readText());
        } catch (CharacterCodingException e) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID, location + " is not UTF-8 text.", "Save it as UTF-8.", e);
        }
    }

    public static PropertiesFile parse(String name, String text) throws IOException {
        PropertiesFile file = new PropertiesFile(name);
        StringReader lines = new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text);
        try (PropertiesConfiguration.PropertiesReader reader = new PropertiesConfiguration.PropertiesReader(lines)) {
            while (reader.nextProperty()) {
                file.add(reader.getPropertyName(), reader.getPropertyValue());
            }
        } catch (ConfigurationRuntimeException e) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID, name + ": " + e.getMessage(), "Double each backslash.", e);
        }
        return file;
    }

    private void add(String key, String value) {
        entries.add(new AbstractMap.SimpleImmutableEntry<>(key, value));
    }

    String name() {
        return name;
    }

    /** In file order, repeats included. */
    public List<Map.Entry<String, String>> entries() {
        return entries;
    }

    public static PropertiesFile none() {
        return new PropertiesFile("");
    }
}
