package io.taruca.engine;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.Optional;

/** What the settings say of Spark's cluster and catalog. It is known without any of Spark's jars. */
public final class SparkSetup {
    private final Settings settings;
    private final FileSystems fileSystems;
    private final Host host;

    public SparkSetup(Settings settings, FileSystems fileSystems, Host host) {
        this.settings = settings;
        this.fileSystems = fileSystems;
        this.host = host;
    }

    /** Fails unless the catalog would outlive the run. */
    public void checkCatalogConfigured() throws IOException {
        if (lacksCatalog()) {
            String reason = host.launcher()
                    ? "a catalog inside an Oozie launcher would vanish with it"
                    : "Derby needs a warehouse on local disk";
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "Spark has no metastore, and " + reason + ".",
                    "Set spark.hadoop." + Settings.METASTORE_URIS
                            + " in the settings file, or turn Using_SPARK.active off.");
        }
    }

    private boolean lacksCatalog() throws IOException {
        return !settings.hasMetastore()
                && (host.launcher()
                        || !fileSystems.locateOnCluster(settings.warehouse()).local());
    }

    /** Whether Spark has no catalog of its own, and finds tables in a format's instead. */
    public boolean hasOnlyAFormatsCatalog() throws IOException {
        return lacksCatalog() && TableFormat.installed().stream().anyMatch(format -> format.hasCatalogServer(settings));
    }

    /** Whether {@code spark.master} is set to a cluster. */
    public boolean toldOfCluster() {
        return !master().orElse("local").startsWith("local");
    }

    /** A launcher is on YARN, unless {@code spark.master} keeps it local. */
    public boolean hasCluster() {
        return toldOfCluster() || (host.launcher() && !master().isPresent());
    }

    private Optional<String> master() {
        return Optional.ofNullable(settings.spark().get("spark.master"));
    }
}
