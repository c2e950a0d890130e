package io.taruca.sandbox.hive;

import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.HiveMetaStore;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.RetryingHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.security.HadoopThriftAuthBridge;
import org.apache.hadoop.hive.metastore.security.MetastoreDelegationTokenManager;
import org.apache.hadoop.hive.metastore.txn.TxnDbUtil;
import org.apache.hadoop.hive.metastore.utils.MetaStoreUtils;
import org.apache.thrift.TBaseProcessor;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/** Hive's own metastore handler on a loopback port (the argument): its stock main has no bind-host setting. */
public final class MetastoreServer {
    private MetastoreServer() {}

    public static void main(String[] args) throws Exception {
        Configuration settings = MetastoreConf.newMetastoreConf();
        MetastoreConf.setVar(settings, MetastoreConf.ConfVars.TRANSACTIONAL_EVENT_LISTENERS, EventLog.class.getName());
        // Iceberg commits under a lock of the metastore, whose tables DataNucleus does not create.
        TxnDbUtil.prepDb(settings);
        IHMSHandler handler =
                RetryingHMSHandler.getProxy(settings, new HiveMetaStore.HMSHandler("sandbox", settings, false), false);
        TServerSocket socket =
                new TServerSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])));
        TSetIpAddressProcessor<IHMSHandler> processor = new TSetIpAddressProcessor<>(handler);
        // Later releases have dropped calls that older clients make.
        Field calls = TBaseProcessor.class.getDeclaredField("processMap");
        calls.setAccessible(true);
        for (String call : settings.getTrimmedStrings("sandbox.metastore.droppedCalls")) {
            ((Map<?, ?>) calls.get(processor)).remove(call);
        }
        TThreadPoolServer.Args setUp = new TThreadPoolServer.Args(socket).processor(processor);
        if (MetastoreConf.getBoolVar(settings, MetastoreConf.ConfVars.USE_THRIFT_SASL)) {
            secure(setUp, handler, settings);
        }
        TThreadPoolServer server = new TThreadPoolServer(setUp);
        new Thread(server::serve, "metastore").start();
    }

    private static void secure(TThreadPoolServer.Args setUp, IHMSHandler handler, Configuration settings)
            throws Exception {
        String principal = MetastoreConf.getVar(settings, MetastoreConf.ConfVars.KERBEROS_PRINCIPAL);
        HadoopThriftAuthBridge.Server sasl = HadoopThriftAuthBridge.getBridge()
                .createServer(
                        MetastoreConf.getVar(settings, MetastoreConf.ConfVars.KERBEROS_KEYTAB_FILE),
                        principal,
                        principal);
        MetastoreDelegationTokenManager tokens = new MetastoreDelegationTokenManager();
        tokens.startDelegationTokenSecretManager(settings, handler, HadoopThriftAuthBridge.Server.ServerMode.METASTORE);
        sasl.setSecretManager(tokens.getSecretManager());
        // The handler issues tokens through fields that only the stock main sets.
        for (var value : Map.of("saslServer", sasl, "delegationTokenManager", tokens, "useSasl", true)
                .entrySet()) {
            Field field = HiveMetaStore.class.getDeclaredField(value.getKey());
            field.setAccessible(true);
            field.set(null, value.getValue());
        }
        setUp.transportFactory(sasl.createTransportFactory(MetaStoreUtils.getMetaStoreSaslProperties(settings, false)))
                .processor(sasl.wrapProcessor(new ThriftHiveMetastore.Processor<>(handler)));
    }
}
