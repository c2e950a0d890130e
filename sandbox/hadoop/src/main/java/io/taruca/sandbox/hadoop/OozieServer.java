package io.taruca.sandbox.hadoop;

import static java.util.stream.Collectors.joining;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.servlet.DispatcherType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.oozie.service.Services;
import org.apache.oozie.servlet.AuthFilter;
import org.apache.oozie.servlet.CallbackServlet;
import org.apache.oozie.servlet.HostnameFilter;
import org.apache.oozie.servlet.V1JobsServlet;
import org.apache.oozie.servlet.V2AdminServlet;
import org.apache.oozie.servlet.V2JobServlet;
import org.apache.oozie.servlet.V2ValidateServlet;
import org.apache.oozie.servlet.VersionServlet;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.ServletContextHandler;

/** Oozie's services and REST servlets, with its database in memory. */
final class OozieServer {
    private OozieServer() {}

    static void start(Path home, FileSystem hdfs, List<String> classPath, int port) throws Exception {
        String shareLib = hdfs.getUri() + "/user/" + System.getProperty("user.name") + "/share/lib";
        String launcherJar = classPath.stream()
                .filter(jar -> jar.contains("oozie-sharelib-oozie"))
                .findFirst()
                .orElseThrow();
        var launcherFolder = new org.apache.hadoop.fs.Path(shareLib + "/lib_20200101000000/oozie");
        hdfs.mkdirs(launcherFolder);
        hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(launcherJar), launcherFolder);

        Map<String, String> site = HadoopServers.stated("oozie\\..*");
        site.put("oozie.base.url", "http://" + HadoopServers.LOOPBACK + ":" + port + "/oozie");
        site.put("oozie.service.JPAService.create.db.schema", "true");
        site.put("oozie.service.JPAService.jdbc.url", "jdbc:derby:memory:oozie;create=true");
        site.put("oozie.service.WorkflowAppService.system.libpath", shareLib);
        // The other action types need libraries that the sandbox does not carry.
        site.put(
                "oozie.service.ActionService.executor.classes",
                Stream.of("decision.Decision", "hadoop.Java", "hadoop.Fs", "oozie.SubWorkflow")
                        .map(name -> "org.apache.oozie.action." + name + "ActionExecutor")
                        .collect(joining(",")));
        // A cluster looks at coordinators once a minute; a playground should answer sooner.
        site.put("oozie.service.coord.input.check.requeue.interval", "2000");
        site.put("oozie.service.CoordMaterializeTriggerService.scheduling.interval", "3");
        site.put("oozie.service.StatusTransitService.statusTransit.interval", "3");
        Path siteFile = home.resolve("conf/oozie-site.xml");
        // Settings that were put there before the start win.
        if (Files.exists(siteFile)) {
            Configuration given = new Configuration(false);
            given.addResource(siteFile.toUri().toURL());
            given.forEach(entry -> site.put(entry.getKey(), entry.getValue()));
        }
        HadoopServers.writeSite(site, siteFile);
        Files.createDirectories(home.resolve("conf/action-conf"));
        System.setProperty("oozie.home.dir", home.toString());
        new Services().init();

        Server http = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        ServletContextHandler context = new ServletContextHandler(http, "/oozie");
        context.addServlet(VersionServlet.class, "/versions");
        context.addServlet(CallbackServlet.class, "/callback/*");
        context.addServlet(V2AdminServlet.class, "/v2/admin/*");
        context.addServlet(V1JobsServlet.class, "/v2/jobs");
        context.addServlet(V2JobServlet.class, "/v2/job/*");
        context.addServlet(V2ValidateServlet.class, "/v2/validate/*");
        context.addFilter(HostnameFilter.class, "/*", EnumSet.of(DispatcherType.REQUEST));
        for (String guarded : List.of("/versions", "/v2/*")) {
            context.addFilter(AuthFilter.class, guarded, EnumSet.of(DispatcherType.REQUEST));
        }
        http.start();
    }
}
