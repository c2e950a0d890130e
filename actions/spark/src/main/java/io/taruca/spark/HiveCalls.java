package io.taruca.spark;

import java.util.Optional;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.hive.HiveExternalCatalog;

/**
 * What Hive's client offers and Spark's catalog does not. The calls are reflective, since Spark may have loaded the client
 * of another version of Hive, apart from its own classes.
 */
final class HiveCalls {
    private HiveCalls() {}

    interface Call<T> {
        /** {@code hive} is an {@code org.apache.hadoop.hive.ql.metadata.Hive}. */
        T on(Object hive) throws ReflectiveOperationException;
    }

    /** On the catalog's own connection. Empty if the client or the metastore does not offer it. */
    static <T> Optional<T> call(ExternalCatalog catalog, Call<T> call) {
        return ((HiveExternalCatalog) catalog).client().withHiveState(() -> {
            try {
                Class<?> hive = Class.forName(
                        "org.apache.hadoop.hive.ql.metadata.Hive",
                        true,
                        Thread.currentThread().getContextClassLoader());
                return Optional.ofNullable(call.on(MethodUtils.invokeStaticMethod(hive, "get")));
            } catch (ReflectiveOperationException notOffered) {
                return Optional.empty();
            }
        });
    }

    /** A metastore that does not take it goes by its own setting, and says what that forbids. */
    static void setForThisConnection(ExternalCatalog catalog, String name, String value) {
        call(catalog, hive -> MethodUtils.invokeMethod(hive, "setMetaConf", name, value));
    }

    /** The metastore's own, rather than this client's. */
    static Optional<String> setting(ExternalCatalog catalog, String name) {
        return call(catalog, hive -> MethodUtils.invokeMethod(clientOf(hive), "getConfigValue", name, ""))
                .map(value -> value.toString().trim())
                .filter(value -> !value.isEmpty());
    }

    static Object clientOf(Object hive) throws ReflectiveOperationException {
        return MethodUtils.invokeMethod(hive, "getMSC");
    }
}
