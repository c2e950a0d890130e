package io.taruca.sandbox.hive;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.util.TimeZone;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.cli.thrift.ThriftCLIService;
import org.apache.hive.service.server.HiveServer2;

/** HiveServer2, configured by the site files on its class path. */
public final class HiveServer {
    private HiveServer() {}

    public static void main(String[] args) throws Exception {
        // It shows Iceberg's timestamps on this clock.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        HiveServer2 server = new HiveServer2();
        HiveConf settings = new HiveConf();
        server.init(settings);
        // 3.1.3 reads hive.server2.thrift.bind.host but never stores it in the field that it binds with.
        Field service = HiveServer2.class.getDeclaredField("thriftCLIService");
        Field host = ThriftCLIService.class.getDeclaredField("hiveHost");
        service.setAccessible(true);
        host.setAccessible(true);
        host.set(service.get(server), InetAddress.getLoopbackAddress().getHostAddress());
        server.start();
        if (!settings.getVar(HiveConf.ConfVars.HIVE_SERVER2_SSL_KEYSTORE_PATH).isEmpty()) {
            HttpsEndpoint.start((ThriftCLIService) service.get(server), settings);
        }
    }
}
