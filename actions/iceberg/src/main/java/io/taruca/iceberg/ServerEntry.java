package io.taruca.iceberg;

import static java.util.Objects.requireNonNull;

import io.taruca.data.TableSchema;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.Nullable;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.ClientPool;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;

/** The entry in a metastore or a REST catalog. */
final class ServerEntry implements Entry {
    /** A client is costly to make, serves any thread, and lasts as long as the process. */
    private static final Map<List<Object>, Catalog> CLIENTS = new HashMap<>();

    private final TableHandle handle;
    private final TableIdentifier name;
    private @Nullable TableOperations operations;

    ServerEntry(TableHandle handle) {
        this.handle = handle;
        this.name = TableIdentifier.of(handle.database(), handle.name());
    }

    private Catalog catalog() throws IOException {
        CatalogSettings settings = new CatalogSettings(handle.settings());
        Map<String, String> properties = settings.properties(handle.fileSystems());
        List<Object> key = Arrays.asList(properties, settings.hadoopSettings());
        synchronized (CLIENTS) {
            return CLIENTS.computeIfAbsent(key, unused -> connect(settings, properties));
        }
    }

    private Catalog connect(CatalogSettings settings, Map<String, String> properties) {
        Configuration hadoop = new Configuration(handle.fileSystems().hadoop());
        settings.hadoopSettings().forEach(hadoop::set);
        if (settings.type() == CatalogSettings.Type.HIVE) {
            return CatalogUtil.buildIcebergCatalog(CatalogSettings.NAME, properties, hadoop);
        }
        // The server may name a client for its files that is not installed, and none of its own is used.
        RESTSessionCatalog rest = new RESTSessionCatalog(
                config -> HTTPClient.builder(config)
                        .uri(config.get(CatalogProperties.URI))
                        .build(),
                (session, config) -> new HadoopFileIO(hadoop));
        rest.initialize(CatalogSettings.NAME, properties);
        return rest.asCatalog(SessionCatalog.SessionContext.createEmpty());
    }

    @Override
    public @Nullable TableMetadata read() throws IOException {
        try {
            if (operations != null) {
                return operations.refresh();
            }
            operations = ((HasTableOperations) catalog().loadTable(name)).operations();
            return operations.current();
        } catch (NoSuchIcebergTableException e) {
            throw TableSchema.incompatible(
                    "the metastore has " + name + ", and it is no Iceberg table",
                    "Give the Iceberg table another name and location.");
        } catch (NoSuchTableException | NoSuchNamespaceException e) {
            operations = null;
            return null;
        }
    }

    @Override
    public void create(Schema schema, PartitionSpec spec, Map<String, String> properties) throws IOException {
        Catalog catalog = catalog();
        SupportsNamespaces databases = (SupportsNamespaces) catalog;
        try {
            if (!databases.namespaceExists(name.namespace())) {
                databases.createNamespace(name.namespace());
            }
            catalog.buildTable(name, schema)
                    .withPartitionSpec(spec)
                    .withLocation(handle.location().uri())
                    .withProperties(properties)
                    .create();
        } catch (AlreadyExistsException e) {
            throw new CommitFailedException(e, "another writer has made %s", name);
        }
    }

    @Override
    public void swap(TableMetadata base, TableMetadata next) throws IOException {
        handle.location().sync(Collections.singleton(IcebergFormat.METADATA));
        if (base.currentSchemaId() != next.currentSchemaId()
                && new CatalogSettings(handle.settings()).type() == CatalogSettings.Type.HIVE) {
            allowAnyColumns(catalog());
        }
        requireNonNull(operations).commit(base, next);
    }

    /**
     * Before Hive 4, a metastore compares its copy of the columns by position, and refuses most alterations. A connection
     * may turn that off for itself, and Iceberg has no setting that does.
     */
    private static void allowAnyColumns(Catalog metastore) throws IOException {
        try {
            ((ClientPool<?, ?>) FieldUtils.readField(metastore, "clients", true)).run(client -> {
                try {
                    return MethodUtils.invokeMethod(
                            client, "setMetaConf", "hive.metastore.disallow.incompatible.col.type.changes", "false");
                } catch (ReflectiveOperationException e) {
                    throw new IllegalStateException(e);
                }
            });
        } catch (Exception e) {
            throw new IOException(e);
        }
    }
}
