package io.taruca.sandbox.hbase;

import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.LocalHBaseCluster;
import org.apache.hadoop.hbase.zookeeper.MiniZooKeeperCluster;

/** One master, one region server and their ZooKeeper. Arguments: work folder, ZooKeeper's port. */
public final class HBaseServer {
    private HBaseServer() {}

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[0]);
        Configuration settings = HBaseConfiguration.create();
        settings.set("hbase.rootdir", "file://" + work.resolve("root"));
        settings.set("hbase.tmp.dir", work.resolve("tmp").toString());
        settings.set("hbase.zookeeper.quorum", "127.0.0.1");
        settings.set("hbase.zookeeper.property.clientPort", args[1]);
        settings.setBoolean("hbase.unsafe.stream.capability.enforce", false);
        settings.set("hbase.wal.provider", "filesystem");
        settings.set("hbase.master.hostname", "localhost");
        settings.set("hbase.unsafe.regionserver.hostname", "localhost");
        settings.setInt("hbase.master.wait.on.regionservers.mintostart", 1);
        for (String daemon : List.of("master", "regionserver")) {
            settings.set("hbase." + daemon + ".ipc.address", "127.0.0.1");
            settings.setInt("hbase." + daemon + ".port", 0);
            settings.setInt("hbase." + daemon + ".info.port", -1);
        }
        MiniZooKeeperCluster zooKeeper = new MiniZooKeeperCluster(settings);
        zooKeeper.addClientPort(Integer.parseInt(args[1]));
        zooKeeper.startup(work.resolve("zookeeper").toFile());
        LocalHBaseCluster hbase = new LocalHBaseCluster(settings, 1, 1);
        hbase.startup();
        while (hbase.getActiveMaster() == null || !hbase.getActiveMaster().isInitialized()) {
            Thread.sleep(200);
        }
    }
}
