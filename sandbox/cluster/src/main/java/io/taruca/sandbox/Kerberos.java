package io.taruca.sandbox;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a secured sandbox adds: a realm in which every server is {@code hadoop} and its one user is {@code etl}. */
final class Kerberos {
    static final String USER = "etl";

    private static final String REALM = "SANDBOX.TEST";
    private static final String SERVICE = "hadoop/localhost@" + REALM;
    private static final String HTTP = "HTTP/localhost@" + REALM;

    private final Path folder;

    /** {@code folder} is the KDC's. */
    Kerberos(Path folder) {
        this.folder = folder;
    }

    List<String> kdcArguments(int port) {
        return List.of(folder.toString(), "" + port, REALM, USER + "@" + REALM, SERVICE, HTTP);
    }

    String javaOption() {
        return "-Djava.security.krb5.conf=" + folder.resolve("krb5.conf");
    }

    String ticketCache() {
        return "FILE:" + folder.resolve("ticket");
    }

    String hiveUrlEnd() {
        return ";principal=" + SERVICE;
    }

    String settings() {
        return """
                oozie.credentials = hcat, hive2, hbase
                spark.hadoop.hive.metastore.sasl.enabled = true
                spark.hadoop.hive.metastore.kerberos.principal = %1$s
                hadoop.hbase.security.authentication = kerberos
                hadoop.hbase.master.kerberos.principal = %1$s
                hadoop.hbase.regionserver.kerberos.principal = %1$s
                """.formatted(SERVICE);
    }

    /** For every server's site files. */
    Map<String, String> site() {
        Map<String, String> site = new TreeMap<>();
        String keytab = folder.resolve("services.keytab").toString();
        Map.of(
                        "dfs.namenode.kerberos.principal", "dfs.namenode.keytab.file",
                        "dfs.datanode.kerberos.principal", "dfs.datanode.keytab.file",
                        "yarn.resourcemanager.principal", "yarn.resourcemanager.keytab",
                        "yarn.nodemanager.principal", "yarn.nodemanager.keytab",
                        "mapreduce.jobhistory.principal", "mapreduce.jobhistory.keytab",
                        "oozie.service.HadoopAccessorService.kerberos.principal",
                                "oozie.service.HadoopAccessorService.keytab.file",
                        "hive.metastore.kerberos.principal", "hive.metastore.kerberos.keytab.file",
                        "hive.server2.authentication.kerberos.principal", "hive.server2.authentication.kerberos.keytab",
                        "hbase.master.kerberos.principal", "hbase.master.keytab.file",
                        "hbase.regionserver.kerberos.principal", "hbase.regionserver.keytab.file")
                .forEach((principalKey, keytabKey) -> {
                    site.put(principalKey, SERVICE);
                    site.put(keytabKey, keytab);
                });
        for (String web : List.of("dfs.web.authentication", "oozie.authentication")) {
            site.put(web + ".kerberos.principal", HTTP);
            site.put(web + ".kerberos.keytab", keytab);
        }
        Stream.of("hadoop.security.authentication", "oozie.authentication.type", "hbase.security.authentication")
                .forEach(key -> site.put(key, "kerberos"));
        Stream.of(
                        "dfs.block.access.token.enable",
                        // Without it, a DataNode wants HTTPS or a privileged port.
                        "ignore.secure.ports.for.testing",
                        "oozie.service.HadoopAccessorService.kerberos.enabled",
                        "hive.metastore.sasl.enabled")
                .forEach(key -> site.put(key, "true"));
        site.put("hadoop.proxyuser.hadoop.hosts", "127.0.0.1");
        site.put("hadoop.proxyuser.hadoop.users", USER);
        site.put("dfs.data.transfer.protection", "authentication");
        site.put("hive.server2.authentication", "KERBEROS");
        site.put("hbase.coprocessor.region.classes", "org.apache.hadoop.hbase.security.token.TokenProvider");
        site.put(
                "oozie.credentials.credentialclasses",
                "hcat=%1$sHCatCredentials,hive2=%1$sHive2Credentials,hbase=%1$sHbaseCredentials"
                        .formatted("org.apache.oozie.action.hadoop."));
        return site;
    }
}
