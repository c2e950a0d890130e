package io.taruca.step;

import io.taruca.catalog.Catalog;
import io.taruca.catalog.HiveCatalog;
import io.taruca.catalog.HiveUrl;
import io.taruca.common.ErrorCode;
import io.taruca.common.Log;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.config.Settings;
import io.taruca.engine.Host;
import io.taruca.engine.SparkSetup;
import io.taruca.io.FileSystems;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.Optional;
import java.util.ServiceLoader;
import javax.annotation.Nullable;

/** How a process reaches the world: file systems, Spark and the catalogs. It knows of no table, and opens each on first use. */
public final class Services implements Closeable {
    private final Settings settings;
    private final Host host;
    private final FileSystems fileSystems;
    private final Log log;
    private @Nullable SparkSupport spark;

    public Services(Settings settings, Host host, FileSystems fileSystems, Log log) {
        this.settings = settings;
        this.host = host;
        this.fileSystems = fileSystems;
        this.log = log;
    }

    public FileSystems fileSystems() {
        return fileSystems;
    }

    Host host() {
        return host;
    }

    public SparkSetup sparkSetup() {
        return new SparkSetup(settings, fileSystems, host);
    }

    /** Empty in a launcher that was given no Spark jars. */
    synchronized Optional<SparkSupport> findSpark() {
        if (spark == null) {
            Iterator<SparkSupport.Provider> providers = ServiceLoader.load(
                            SparkSupport.Provider.class, Services.class.getClassLoader())
                    .iterator();
            spark = providers.hasNext() ? providers.next().open(settings, fileSystems, host, log) : null;
        }
        return Optional.ofNullable(spark);
    }

    SparkSupport spark() {
        return findSpark()
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.SPARK_UNAVAILABLE,
                        "this step needs Spark, and its action was given no Spark jars.",
                        "Run 'taruca deploy' again, or set the job property sparkInEveryStep=true."));
    }

    /** Begins to open Spark's catalog, which takes longer than a small load. */
    void warmUpCatalog() throws IOException {
        sparkSetup().checkCatalogConfigured();
        Optional<SparkSupport> found = findSpark();
        if (found.isPresent()) {
            found.get().warmUpCatalog();
        }
    }

    /** The caller closes it. */
    public Catalog connect(CatalogKind kind) throws IOException {
        if (kind == CatalogKind.HIVE) {
            return new HiveCatalog(HiveUrl.of(settings.config(), fileSystems), settings.retry());
        }
        if (!sparkSetup().hasOnlyAFormatsCatalog()) {
            sparkSetup().checkCatalogConfigured();
        }
        return spark().catalog();
    }

    @Override
    public synchronized void close() throws IOException {
        if (spark != null) {
            spark.close();
        }
    }
}
