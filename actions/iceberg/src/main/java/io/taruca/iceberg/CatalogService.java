package io.taruca.iceberg;

import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import io.taruca.table.TableHandle;
import io.taruca.table.TableServer;
import java.io.IOException;

/** Iceberg's catalog, as the checks and Oozie's credentials need to know it. */
final class CatalogService implements TableServer {
    static final String CURE = "Check that the catalog is up, and iceberg.type, iceberg.uri and its login.";

    @Override
    public String title() {
        return "Iceberg";
    }

    @Override
    public boolean needsToken(Settings settings) {
        return new CatalogSettings(settings).type() == CatalogSettings.Type.HIVE;
    }

    @Override
    public String credentialType() {
        return "hcat";
    }

    @Override
    public boolean isItsSetting(String key) {
        return false;
    }

    @Override
    public String cure() {
        return CURE;
    }

    @Override
    public String ask(TableHandle handle, TableSchema schema) throws IOException {
        IcebergTable table = new IcebergTable(handle);
        return table
                + (table.refresh() == null ? " will be created in " : " is in ")
                + new CatalogSettings(handle.settings()).title();
    }
}
