package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** A busy Oozie: sixty tables with a feed each, and after them other users' jobs. Every third feed's last day is late. */
final class ManyFeeds {
    static final int FEEDS = 60;
    static final int JOBS = 2000;

    private ManyFeeds() {}

    static void fill(Operator operator, Path dir) throws Exception {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        Path rows = Files.writeString(dir.resolve("rows.csv"), "p,v\na,1\n");
        for (int i = 0; i < FEEDS; i++) {
            Path table = Files.writeString(
                    dir.resolve("t.properties"),
                    Warehouse.replacing("v int")
                                    .replace("= db", "= many")
                                    .replace("name = t", "name = t%02d".formatted(i))
                            + "Using_SPARK.active = false\n");
            operator.taruca("load", "--table", table, "--day", today.minusDays(2), rows)
                    .succeeded();
            LocalDate first = i % 3 == 0 ? today.minusDays(1) : today.plusDays(2);
            operator.taruca(
                            "schedule",
                            "--table",
                            table,
                            "--input",
                            "/many/" + i + "/{day}",
                            "--time-zone",
                            "UTC",
                            "--from",
                            first,
                            "--until",
                            first)
                    .succeeded();
        }
        Location application = operator.hdfs("/apps/report/workflow.xml");
        application.replaceText("""
                <workflow-app xmlns="uri:oozie:workflow:1.0" name="report"><start to="end"/><end name="end"/></workflow-app>""");
        String job =
                "<configuration><property><name>oozie.wf.application.path</name><value>%s</value></property></configuration>"
                        .formatted(application.uri());
        HttpClient http = HttpClient.newHttpClient();
        for (int i = FEEDS; i < JOBS; i++) {
            HttpResponse<String> submitted = http.send(
                    HttpRequest.newBuilder(
                                    URI.create(operator.setting("oozie.url") + "/v2/jobs?user.name=analyst" + i % 5))
                            .header("Content-Type", "application/xml;charset=UTF-8")
                            .POST(HttpRequest.BodyPublishers.ofString(job))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            assertThat(submitted.statusCode()).as("%s", submitted.headers()).isEqualTo(201);
        }
    }
}
