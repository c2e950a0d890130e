package io.taruca.sandbox;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The main of every server's JVM. Arguments: work folder, class path, the server's class, and its own arguments.
 *
 * <p>It ends, with all that it started, when its standard input closes. That also happens when the parent is killed.
 */
public final class ServerHost {
    static final String READY = "ready";

    private ServerHost() {}

    public static void main(String[] args) {
        Thread watcher = new Thread(ServerHost::stopWhenInputCloses, "parent-watcher");
        watcher.start();
        try {
            List<URL> jars = new ArrayList<>();
            for (String jar : List.of(args[1].split(File.pathSeparator))) {
                jars.add(Path.of(jar).toUri().toURL());
            }
            // Hive 3 casts its class loader to a URLClassLoader.
            var loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
            Thread.currentThread().setContextClassLoader(loader);
            Object serverArguments = Arrays.copyOfRange(args, 3, args.length);
            loader.loadClass(args[2]).getMethod("main", String[].class).invoke(null, serverArguments);
            Files.createFile(Path.of(args[0], READY));
        } catch (IOException | ReflectiveOperationException | LinkageError e) {
            e.printStackTrace();
            stop(1);
        }
    }

    private static void stopWhenInputCloses() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            System.err.println("Lost the parent: " + e);
        }
        stop(0);
    }

    private static void stop(int status) {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        Runtime.getRuntime().halt(status);
    }
}
