package io.taruca.sandbox;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A Trino server on loopback, and its client. */
final class Trino {
    private final HttpClient http = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final String url;
    private final Server server;

    /** One of Trino's catalogs: its folder beneath {@code plugin}, and its properties file. */
    record Catalog(String name, String plugin, String properties) {}

    /** {@code home} holds Trino's {@code lib} and {@code plugin} folders. */
    Trino(Path home, Path work, List<Catalog> catalogs) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        Path catalogFolder = Files.createDirectories(work.resolve("etc/catalog"));
        // Trino loads every plug-in that it finds, and there are dozens.
        Path plugins = Files.createDirectory(work.resolve("plugin"));
        for (Catalog catalog : catalogs) {
            Files.writeString(catalogFolder.resolve(catalog.name() + ".properties"), catalog.properties());
            if (!Files.exists(plugins.resolve(catalog.plugin()))) {
                Files.createSymbolicLink(plugins.resolve(catalog.plugin()), home.resolve("plugin/" + catalog.plugin()));
            }
        }
        Files.writeString(work.resolve("etc/config.properties"), """
                discovery.uri=%s
                http-server.http.port=%d
                node.bind-ip=127.0.0.1
                node.internal-address=127.0.0.1
                node.environment=release
                web-ui.enabled=false
                tracing.enabled=false
                """.formatted(url, port));
        String jars;
        try (Stream<Path> files = Files.list(home.resolve("lib"))) {
            jars = files.map(Path::toString).sorted().collect(Collectors.joining(File.pathSeparator));
        }
        server = new Server(
                work,
                new Server.Spec(jars, "io.trino.server.TrinoServer", port, List.of()),
                Map.of(),
                "-Dconfig=etc/config.properties -Duser.timezone=UTC");
    }

    void awaitReady() throws IOException, InterruptedException {
        server.awaitReady();
        SandboxTest.assertLoopbackOnly(List.of(server.handle()));
    }

    void stop() throws IOException, InterruptedException {
        server.stop();
    }

    /** Each row with its values joined by bars. An error is a row too, so that a comparison shows it. */
    List<String> query(String sql) throws IOException, InterruptedException {
        List<String> rows = new ArrayList<>();
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + "/v1/statement"))
                .POST(HttpRequest.BodyPublishers.ofString(sql));
        while (true) {
            request.header("X-Trino-User", System.getProperty("user.name"))
                    // Without this, Trino rounds times to milliseconds.
                    .header("X-Trino-Client-Capabilities", "PARAMETRIC_DATETIME");
            String body = http.send(request.build(), HttpResponse.BodyHandlers.ofString())
                    .body();
            JsonNode answer = Json.MAPPER.readTree(body);
            if (answer.has("error")) {
                return List.of("ERROR " + answer.at("/error/message").asText());
            }
            addRows(body, rows);
            if (!answer.has("nextUri")) {
                return rows;
            }
            request = HttpRequest.newBuilder(
                    URI.create(url + URI.create(answer.get("nextUri").asText()).getRawPath()));
        }
    }

    /** From the text, since a tree would spell the numbers anew. */
    private static void addRows(String answer, List<String> rows) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(answer)) {
            for (parser.nextToken(); parser.nextFieldName() != null; parser.skipChildren()) {
                boolean data = parser.nextToken() == JsonToken.START_ARRAY
                        && parser.currentName().equals("data");
                while (data && parser.nextToken() == JsonToken.START_ARRAY) {
                    StringJoiner row = new StringJoiner("|");
                    while (parser.nextToken() != JsonToken.END_ARRAY) {
                        row.add(parser.hasToken(JsonToken.VALUE_NULL) ? "NULL" : parser.getText());
                    }
                    rows.add(row.toString());
                }
            }
        }
    }
}
