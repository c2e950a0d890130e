package io.taruca.spark;

import io.taruca.common.Advice;
import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.config.Key;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.metastore.api.GetTableRequest;
import org.apache.hadoop.hive.metastore.api.GetTablesRequest;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;

/**
 * Lets Spark's built-in client of Hive 2.3 work with a metastore from Hive 4.0.1 on. That has dropped the two calls with
 * which the client fetches tables, and the client has their successors but does not use them.
 */
final class TableRequests {
    private TableRequests() {}

    /** Runs {@code call}, and again with the successors if the metastore lacks the old calls. Older ones lack the new. */
    static <T> T ifNeeded(ExternalCatalog catalog, Function<ExternalCatalog, T> call) {
        try {
            return call.apply(catalog);
        } catch (Exception e) {
            if (ExceptionUtils.getThrowableList(e).stream()
                    .noneMatch(
                            cause -> String.valueOf(cause.getMessage()).contains("Invalid method name: 'get_table"))) {
                throw e;
            }
            if (!HiveCalls.call(catalog, TableRequests::redirect).orElse(false)) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        "the metastore has no get_table, as from Hive 4.0.1 on, and the client that Spark has loaded needs it.",
                        "Leave spark.sql.hive.metastore.version and .jars unset, or register through HiveServer2 alone, with "
                                + Advice.setting(Key.USING_SPARK, false) + " and "
                                + Advice.setting(Key.USING_HIVE, true) + ".",
                        e);
            }
            return call.apply(catalog);
        }
    }

    /** A session has a connection of its own, and its queries cannot be run twice. */
    static void prepare(SparkSession session) {
        try {
            ifNeeded(
                    session.sharedState().externalCatalog().unwrapped(),
                    catalog -> catalog.tableExists("default", "taruca"));
        } catch (TarucaException e) {
            throw e;
        } catch (Exception other) {
            // The user may have no rights on that database. Any other fault shows again in the first query.
        }
    }

    /** It lasts until the client reconnects. Returns false for a client with classes of its own. */
    private static boolean redirect(Object hive) throws ReflectiveOperationException {
        Object client = HiveCalls.clientOf(hive);
        // One proxy synchronizes its calls, and another retries them.
        while (Proxy.isProxyClass(client.getClass())) {
            InvocationHandler handler = Proxy.getInvocationHandler(client);
            boolean retries = FieldUtils.getField(handler.getClass(), "base", true) != null;
            client = FieldUtils.readField(handler, retries ? "base" : "client", true);
        }
        Object wire = FieldUtils.readField(client, "client", true);
        if (!(wire instanceof ThriftHiveMetastore.Iface)) {
            return false;
        }
        Object redirected = Proxy.newProxyInstance(
                ThriftHiveMetastore.class.getClassLoader(),
                new Class<?>[] {ThriftHiveMetastore.Iface.class},
                new Successors((ThriftHiveMetastore.Iface) wire));
        FieldUtils.writeField(client, "client", redirected, true);
        return true;
    }

    private static final class Successors implements InvocationHandler {
        private final ThriftHiveMetastore.Iface wire;

        Successors(ThriftHiveMetastore.Iface wire) {
            this.wire = wire;
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
            switch (method.getName()) {
                case "get_table":
                    return wire.get_table_req(new GetTableRequest((String) arguments[0], (String) arguments[1]))
                            .getTable();
                case "get_table_objects_by_name":
                    GetTablesRequest request = new GetTablesRequest((String) arguments[0]);
                    request.setTblNames(Arrays.asList(((List<?>) arguments[1]).toArray(new String[0])));
                    return wire.get_table_objects_by_name_req(request).getTables();
                default:
                    try {
                        return method.invoke(wire, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
            }
        }
    }
}
