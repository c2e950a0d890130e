package io.taruca.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "taruca sandbox",
        description = "Runs Oozie, HDFS, YARN, Hive, HBase, S3 and an Iceberg REST catalog on loopback until stopped.")
public final class SandboxCommand implements Callable<Integer> {
    @Option(names = "--dir", description = "Where the servers keep their data and logs (default: ${DEFAULT-VALUE}).")
    private Path dir = Path.of(".sandbox");

    @Option(
            names = "--kerberos",
            description = "Secures every server with a KDC of its own, and gives the user etl a ticket.")
    boolean kerberos;

    // Accepted so that scripts can give the same options to every command.
    @Option(
            names = {"--settings", "-D"},
            hidden = true)
    List<String> ignored = new ArrayList<>();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new SandboxCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Sandbox sandbox = new Sandbox(
                Path.of(System.getProperty("taruca.home")),
                dir,
                kerberos ? Sandbox.Security.KERBEROS : Sandbox.Security.NONE);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(sandbox)));
        System.err.println("Starting the servers. Their logs are under " + sandbox.workFolder());
        try {
            sandbox.startLake();
            sandbox.start();
        } catch (IOException e) {
            System.err.println("SANDBOX_FAILED: " + e.getMessage());
            return 1;
        }
        System.out.println("Ready. "
                + (kerberos ? "Source " + sandbox.settingsFile().resolveSibling("sandbox.env") + " to log in. " : "")
                + "Pass --settings " + sandbox.settingsFile() + " to other commands. Ctrl-C stops it.");
        CompletableFuture.anyOf(
                        sandbox.processes().stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .join();
        System.err.println("A server ended, so the sandbox stops.");
        return 1;
    }

    private static void stop(Sandbox sandbox) {
        try {
            sandbox.stop();
        } catch (IOException | InterruptedException e) {
            System.err.println("The sandbox did not stop cleanly: " + e);
        }
    }
}
