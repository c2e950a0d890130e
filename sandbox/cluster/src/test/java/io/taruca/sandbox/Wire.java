package io.taruca.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.taruca.common.Texts;
import io.taruca.testing.Warehouse;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands between Taruca and the sandbox's S3 and REST catalog. It numbers the requests to both, and lets a test spoil any of them. */
final class Wire {
    /** Hadoop's client of a bucket outlives a test, and so must the port that it calls. */
    static final Wire SHARED = new Wire();

    enum Fate {
        PASS,
        /** Is answered with 500, and has no effect. */
        ERROR,
        /** Is answered with 503, and has no effect. */
        THROTTLE,
        /** Is answered with 403, and has no effect. */
        FORBID,
        /** Takes effect, and is answered with 500. */
        LOST_ANSWER
    }

    interface Judge {
        /** {@code request} is its first line. */
        Fate of(int number, String request) throws Exception;
    }

    private final AtomicInteger requests = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "wire");
        thread.setDaemon(true);
        return thread;
    });
    private final int s3Port = listen("s3");
    private final int restPort = listen("rest");
    private volatile Judge judge = (number, request) -> Fate.PASS;

    private Wire() {}

    /** A table whose requests all come through here. Its S3 client tries twice, without a pause. */
    Warehouse table(Path dir, String definition) throws IOException {
        passAll();
        return S3.table(dir, definition)
                .set("warehouse", "s3a://other/warehouse")
                .set("hadoop.fs.s3a.bucket.other.endpoint", "http://127.0.0.1:" + s3Port)
                .set("hadoop.fs.s3a.attempts.maximum", 1)
                .set("hadoop.fs.s3a.retry.limit", 1)
                .set("hadoop.fs.s3a.retry.interval", "1ms")
                .set("hadoop.fs.s3a.retry.throttle.interval", "1ms")
                .set("hadoop.fs.s3a.multipart.size", "5M")
                .set("iceberg.uri", "http://127.0.0.1:" + restPort);
    }

    /** Numbers the requests from 0 again. */
    void judgeBy(Judge next) {
        requests.set(0);
        judge = next;
    }

    void passAll() {
        judgeBy((number, request) -> Fate.PASS);
    }

    int requests() {
        return requests.get();
    }

    static boolean isCommit(String request) {
        return request.matches("POST /v1/namespaces/\\w+/tables/\\w+ .*");
    }

    private int listen(String server) {
        try {
            ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
            threads.execute(() -> accept(socket, Cluster.SANDBOX.port(server)));
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void accept(ServerSocket socket, int serverPort) {
        try {
            while (true) {
                Socket client = socket.accept();
                threads.execute(() -> serve(client, serverPort));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** One request a connection. Its headers go on as they are, since they are signed. */
    private void serve(Socket connection, int serverPort) {
        try (Socket client = connection) {
            client.setTcpNoDelay(true);
            InputStream in = new BufferedInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            List<String> head = new ArrayList<>();
            for (String line = readLine(in); !line.isEmpty(); line = readLine(in)) {
                head.add(line);
            }
            if (head.removeIf(line -> line.equalsIgnoreCase("Expect: 100-continue"))) {
                out.write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(UTF_8));
            }
            head.removeIf(line -> Texts.lower(line).startsWith("connection:"));
            byte[] body = in.readNBytes(head.stream()
                    .filter(line -> Texts.lower(line).startsWith("content-length:"))
                    .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                    .sum());
            Fate fate = judge.of(requests.getAndIncrement(), head.get(0));
            if (fate == Fate.PASS || fate == Fate.LOST_ANSWER) {
                try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
                    server.setTcpNoDelay(true);
                    server.getOutputStream()
                            .write((String.join("\r\n", head) + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
                    server.getOutputStream().write(body);
                    server.getInputStream().transferTo(fate == Fate.PASS ? out : OutputStream.nullOutputStream());
                }
            }
            if (fate != Fate.PASS) {
                out.write(("HTTP/1.1 "
                                + switch (fate) {
                                    case THROTTLE -> "503 Slow Down";
                                    case FORBID -> "403 Forbidden";
                                    default -> "500 Internal Error";
                                }
                                + "\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
                        .getBytes(UTF_8));
            }
        } catch (Exception e) {
            // The client has gone, or sees its connection close.
        }
    }

    private static String readLine(InputStream in) throws IOException {
        StringBuilder line = new StringBuilder();
        for (int letter = in.read(); letter != '\n'; letter = in.read()) {
            if (letter < 0) {
                throw new EOFException();
            }
            line.append((char) letter);
        }
        return line.toString().strip();
    }
}
