package io.taruca.step;

import io.taruca.catalog.HiveUrl;
import io.taruca.catalog.Impala;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.CatalogKind;
import io.taruca.config.JdbcServer;
import io.taruca.config.Key;
import io.taruca.data.TableRole;
import io.taruca.data.TableSchema;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.security.UserGroupInformation;

/** Has Impala list a table's files again, if the settings give its URL. */
public final class ImpalaRefresh {
    private ImpalaRefresh() {}

    private static boolean isUsed(Context context) {
        return JdbcServer.IMPALA.isGiven(context.settings().config())
                && (context.definition().registers(CatalogKind.SPARK)
                        || context.definition().registers(CatalogKind.HIVE));
    }

    /** Refuses a URL with which the metadata step could not log in. It does not connect. */
    static void checkConfigured(Context context) throws IOException {
        if (isUsed(context)) {
            url(context);
        }
    }

    /** What {@code check} reports. Empty if loads of this table do not use Impala. */
    public static Optional<String> ask(Context context) throws IOException {
        if (!isUsed(context)) {
            return Optional.empty();
        }
        HiveUrl url = url(context);
        if (context.settings().config().stated(Key.OOZIE_URL).isPresent()) {
            checkFitForLauncher(url);
        }
        try (Impala impala = new Impala(url, context.settings().retry())) {
            impala.ping();
        }
        return Optional.of("answers");
    }

    private static HiveUrl url(Context context) throws IOException {
        HiveUrl url = HiveUrl.of(
                JdbcServer.IMPALA,
                context.settings().config(),
                context.services().fileSystems());
        UserGroupInformation user = UserGroupInformation.getCurrentUser();
        if (!user.hasKerberosCredentials() && !user.getTokens().isEmpty()) {
            checkFitForLauncher(url);
        }
        return url;
    }

    private static void checkFitForLauncher(HiveUrl url) {
        if (url.principal().isPresent()) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    "Impala's URL asks for Kerberos, but a launcher has no ticket, and Impala issues no token.",
                    "Put ;user= and ;password= in place of ;principal=, and keep the URL in the HDFS file that "
                            + JdbcServer.IMPALA.urlFile() + " names.");
        }
    }

    /** Call it once {@code catalog} is in line. Where both catalogs have a table, Hive's step does it. */
    static void after(CatalogKind catalog, Context context, TableSchema schema) throws IOException {
        if (!isUsed(context)) {
            return;
        }
        List<TableHandle> tables = new ArrayList<>();
        for (TableRole role : CreateMetadata.rolesIn(catalog, context)) {
            TableHandle table = context.table().handle().of(role);
            TableSchema own = schema.of(role);
            boolean plainFiles = TableFormat.of(own.format())
                    .registration(catalog, own, table)
                    .storedAs()
                    .isPresent();
            if (plainFiles
                    && (catalog == CatalogKind.HIVE || !context.definition().registers(CatalogKind.HIVE, role))) {
                tables.add(table);
            }
        }
        if (!tables.isEmpty()) {
            CreateMetadata.withRetries(context, () -> refresh(context, tables));
        }
    }

    private static boolean refresh(Context context, List<TableHandle> tables) throws IOException {
        try (Impala impala = new Impala(url(context), context.settings().retry())) {
            for (TableHandle table : tables) {
                impala.refresh(table);
                context.log().info("Impala has refreshed " + table.database() + "." + table.name() + ".");
            }
        }
        return true;
    }
}
