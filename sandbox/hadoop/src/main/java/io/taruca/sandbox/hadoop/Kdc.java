package io.taruca.sandbox.hadoop;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.UUID;
import org.apache.kerby.kerberos.kerb.server.SimpleKdcServer;

/**
 * A Kerberos KDC. It leaves krb5.conf, the keytab of the services and a user's ticket in its work folder. Arguments:
 * work folder, port, realm, the user, and the services' principals.
 */
public final class Kdc {
    private Kdc() {}

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[0]);
        SimpleKdcServer kdc = new SimpleKdcServer();
        kdc.setWorkDir(work.toFile());
        kdc.setKdcHost(HadoopServers.LOOPBACK);
        kdc.setKdcTcpPort(Integer.parseInt(args[1]));
        kdc.setKdcRealm(args[2]);
        kdc.setAllowUdp(false);
        kdc.init();
        kdc.start();
        kdc.createAndExportPrincipals(
                work.resolve("services.keytab").toFile(), Arrays.copyOfRange(args, 4, args.length));
        String password = UUID.randomUUID().toString();
        kdc.createPrincipal(args[3], password);
        kdc.getKrbClient()
                .storeTicket(
                        kdc.getKrbClient().requestTgt(args[3], password),
                        work.resolve("ticket").toFile());
    }
}
