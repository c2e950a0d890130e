package io.taruca.sandbox.hive;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.rpc.thrift.TCLIService;
import org.apache.thrift.TException;
import org.apache.thrift.protocol.TBinaryProtocol;
import org.apache.thrift.transport.TIOStreamTransport;

/** HiveServer2's service over HTTPS on loopback. Its own HTTP mode listens on every interface. */
final class HttpsEndpoint {
    private HttpsEndpoint() {}

    static void start(TCLIService.Iface service, HiveConf settings) throws IOException, GeneralSecurityException {
        char[] password = settings.getVar(HiveConf.ConfVars.HIVE_SERVER2_SSL_KEYSTORE_PASSWORD)
                .toCharArray();
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(
                KeyStore.getInstance(
                        new File(settings.getVar(HiveConf.ConfVars.HIVE_SERVER2_SSL_KEYSTORE_PATH)), password),
                password);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        HttpsServer server = HttpsServer.create(
                new InetSocketAddress(
                        InetAddress.getLoopbackAddress(),
                        settings.getIntVar(HiveConf.ConfVars.HIVE_SERVER2_THRIFT_HTTP_PORT)),
                0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/cliservice", exchange -> answer(service, exchange));
        server.start();
    }

    private static void answer(TCLIService.Iface service, HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            TBinaryProtocol wire =
                    new TBinaryProtocol(new TIOStreamTransport(exchange.getRequestBody(), exchange.getResponseBody()));
            new TCLIService.Processor<>(service).process(wire, wire);
        } catch (TException e) {
            throw new IOException(e);
        }
    }
}
