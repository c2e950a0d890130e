package io.taruca.sandbox.hive;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's own metastore handler on a loopback port (the argument): its stock main has no bind-host setting. */
public final class MetastoreServer {
    private MetastoreServer() {}

    public static void main(String[] args) throws Exception {
        Configuration settings = MetastoreConf.newMetastoreConf();
        IHMSHandler handler =
                RetryingHMSHandler.getProxy(settings, new HiveMetaStore.HMSHandler("sandbox", settings, false), false);
        TServerSocket socket =
                new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
        TThreadPoolServer server = new TThreadPoolServer(
                new TThreadPoolServer.Args(socket).processor(new TSetIpAddressProcessor<>(handler)));
        new Thread(server::serve, "metastore").start();
    }
}
