package io.taruca.sandbox.rest;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.eclipse.jetty.servlet.ServletHolder;

/** Iceberg's REST servlet on loopback, over a catalog in SQLite. Arguments: work folder, port, warehouse. */
public final class RestCatalogServer {
    private RestCatalogServer() {}

    public static void main(String[] args) throws Exception {
        // SQLite takes one writer at a time.
        Map<String, String> settings = Map.of(
                "type",
                "jdbc",
                "uri",
                "jdbc:sqlite:" + Path.of(args[0], "catalog.db"),
                "clients",
                "1",
                "warehouse",
                args[2]);
        Catalog tables = CatalogUtil.buildIcebergCatalog("sandbox", settings, new Configuration());
        Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1])));
        new ServletContextHandler(server, "/")
                .addServlet(new ServletHolder(new RESTCatalogServlet(new RESTCatalogAdapter(tables))), "/*");
        server.start();
    }
}
