package io.taruca.io;

import static java.util.Objects.requireNonNull;

import io.taruca.common.Texts;
import java.io.IOException;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.annotation.Nullable;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Turns paths and Hadoop URIs into {@link Location}s. Hadoop is loaded only when a path needs it. */
public final class FileSystems {
    private static final Pattern URI_FORM =
            Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*):(//[^/]*)?(/.*)?", Pattern.DOTALL);

    private final Map<String, String> hadoopSettings;
    private final UnaryOperator<AtomicFileIO> decorator;
    private final Map<String, FileIO> fileSystems = new HashMap<>();
    private @Nullable Configuration hadoop;

    public FileSystems(Map<String, String> hadoopSettings) {
        this(hadoopSettings, UnaryOperator.identity());
    }

    /** {@code decorator} wraps every disk, to watch its operations or make them fail. */
    public FileSystems(Map<String, String> hadoopSettings, UnaryOperator<AtomicFileIO> decorator) {
        this.hadoopSettings = hadoopSettings;
        this.decorator = decorator;
    }

    public synchronized Configuration hadoop() {
        if (hadoop == null) {
            Configuration.addDefaultResource("hdfs-site.xml");
            hadoop = new Configuration();
            // A close that comes before the block's report sleeps 400 ms, and a load closes many small files.
            // The pauses double, so more tries from a shorter start wait longer in all.
            hadoop.setInt("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", 4);
            hadoop.setInt("dfs.client.block.write.locateFollowingBlock.retries", 13);
            // A table and its side tables may be mounted one by one. Within a NameNode, the rename is still atomic.
            hadoop.set("fs.viewfs.rename.strategy", "SAME_FILESYSTEM_ACROSS_MOUNTPOINT");
            ObjectFileIO.setDefaults(hadoop);
            hadoopSettings.forEach(hadoop::set);
        }
        return hadoop;
    }

    public static boolean hasScheme(String text) {
        return URI_FORM.matcher(text).matches();
    }

    public static boolean isObjectStore(String text) {
        return StringUtils.startsWithAny(Texts.lower(text), "s3a:", "s3:");
    }

    /** A path without a scheme is local. */
    public synchronized Location locate(String text) throws IOException {
        Matcher uri = URI_FORM.matcher(text);
        if (!uri.matches()) {
            return local(text);
        }
        String path = uri.group(3) == null ? "/" : uri.group(3);
        String scheme = Texts.lower(uri.group(1));
        if (scheme.equals("file")) {
            return local(path);
        }
        String prefix = scheme + ":" + (uri.group(2) == null ? "//" : uri.group(2));
        if (prefix.endsWith("//") && defaultPrefix().startsWith(prefix)) {
            prefix = defaultPrefix();
        }
        if (!fileSystems.containsKey(prefix)) {
            try {
                fileSystems.put(
                        prefix,
                        isObjectStore(prefix)
                                ? ObjectFileIO.open(prefix, hadoop())
                                : decorator.apply(new HadoopFileIO(prefix, hadoop())));
            } catch (IllegalArgumentException e) {
                throw new IOException("cannot reach " + prefix + ": " + e.getMessage());
            }
        }
        return new Location(
                requireNonNull(fileSystems.get(prefix)), new Path(path).toUri().getPath());
    }

    /** As Hive would read it: an absolute path without a scheme is on Hadoop's default file system. */
    public Location locateOnCluster(String text) throws IOException {
        boolean configured = hadoopSettings.containsKey("fs.defaultFS") || System.getenv("HADOOP_CONF_DIR") != null;
        return locate(configured && text.startsWith("/") ? defaultPrefix() + text : text);
    }

    private String defaultPrefix() {
        return hadoop().get("fs.defaultFS").replaceAll("/+$", "");
    }

    private Location local(String path) {
        FileIO fileIO = fileSystems.computeIfAbsent("file:", unused -> decorator.apply(new LocalFileIO()));
        return new Location(fileIO, Paths.get(path).toAbsolutePath().normalize().toString());
    }

    public Map<String, String> hadoopSettings() {
        return hadoopSettings;
    }
}
