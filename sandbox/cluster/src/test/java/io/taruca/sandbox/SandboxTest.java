package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
    private static final String LISTENING = "0A";

    @TempDir
    Path dir;

    /** The local addresses, as Linux prints them, on which a process listens. */
    private static List<String> listeningAddresses(ProcessHandle process) throws IOException {
        Set<String> sockets = new HashSet<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    sockets.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // So it does not listen.
                }
            }
        }
        List<String> addresses = new ArrayList<>();
        for (Path table : Stream.of("tcp", "tcp6")
                .map(name -> Path.of("/proc/net", name))
                .filter(Files::exists)
                .toList()) {
            Files.readAllLines(table).stream()
                    .map(line -> line.trim().split("\\s+"))
                    .filter(fields -> fields[3].equals(LISTENING) && sockets.contains("socket:[" + fields[9] + "]"))
                    .forEach(fields -> addresses.add(fields[1]));
        }
        return addresses;
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void listensOnLoopbackOnlyAndStopsWithAllItsProcesses() throws Exception {
        Process command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-Dtaruca.home=" + Warehouse.HOME,
                        "-cp",
                        System.getProperty("java.class.path"),
                        SandboxCommand.class.getName(),
                        "--dir",
                        dir.toString())
                .redirectErrorStream(true)
                .start();
        List<ProcessHandle> servers;
        try {
            Cluster.await("the sandbox", () -> Files.exists(dir.resolve("sandbox.properties")) || !command.isAlive());
            servers = command.children().toList();
            assertThat(servers).hasSize(6);
            assertLoopbackOnly(servers);
        } finally {
            command.destroy();
            command.waitFor();
        }
        assertThat(servers).noneMatch(ProcessHandle::isAlive);
        assertThat(dir.resolve("sandbox.properties")).doesNotExist();
    }

    static void assertLoopbackOnly(List<ProcessHandle> servers) throws IOException {
        for (ProcessHandle server : servers) {
            assertThat(listeningAddresses(server)).isNotEmpty().allMatch(address -> address.startsWith("0100007F:"));
        }
    }
}
