package io.taruca.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.step.Context;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.hadoop.util.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsServersTest {
    @Test
    void aJobListsTheServerOfEachPathInItsSettingsOnce(@TempDir Path dir) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.sales())
                .set("warehouse", dir.toUri())
                .set("oozie.nameNode", "hdfs://127.0.0.1:8020")
                .set("marker", "viewfs://flags/ventas/{periodo}/_SUCCESS")
                .set("HIVE_Setting.file", "hdfs://secrets:8020/hive.url")
                .set("spark.eventLog.dir", "hdfs://127.0.0.1:8020/logs")
                .set("hadoop.mapreduce.job.hdfs-servers", "${fs.defaultFS}, ofs://ozone/, hdfs://masters");

        try (Context context = new Context(table.request("any").build())) {
            assertThat(HdfsServers.of(context).split(",", -1))
                    .containsExactlyInAnyOrder(
                            "hdfs://127.0.0.1:8020",
                            "viewfs://flags",
                            "hdfs://secrets:8020",
                            "ofs://ozone",
                            "hdfs://masters");
        }
    }

    /** Each is a server, or nothing, and a path. */
    @Provide
    Arbitrary<List<Map.Entry<String, String>>> inputs() {
        return Combinators.combine(
                        Arbitraries.of("", "hdfs://a", "HDFS://b-2.example.com:8020", "viewfs://c", "swebhdfs://d:1"),
                        Arbitraries.of("/", "a", ",", "<&", "\r", "${DAY}", "hdfs://inner/", "\u2028", "*")
                                .list()
                                .ofMaxSize(5)
                                .map(parts -> "/" + String.join("", parts)))
                .as(Map::entry)
                .list()
                .ofMaxSize(4);
    }

    @Property
    void onlyTheServersAreLeftOfAnInput(@ForAll("inputs") List<Map.Entry<String, String>> inputs) {
        String input = inputs.stream().map(uri -> uri.getKey() + uri.getValue()).collect(joining("\n"));

        assertThat(StringUtils.getStringCollection(input.replaceAll(HdfsServers.INPUT_LINE, "$1,")))
                .containsExactlyElementsOf(inputs.stream()
                        .map(Map.Entry::getKey)
                        .filter(server -> !server.isEmpty())
                        .toList());
    }

    @Test
    void aWorkflowWithAListOfItsOwnKeepsIt() throws IOException {
        String shipped = Files.readString(Warehouse.HOME.resolve("workflows/load/workflow.xml"));
        String own = shipped.replaceFirst(
                "<configuration>",
                "<configuration><property><name>mapreduce.job.hdfs-servers</name><value>hdfs://x</value></property>");

        for (String xml : List.of(shipped, own)) {
            XmlFile workflow = XmlFile.parse("workflow.xml", xml);
            HdfsServers.addTo(workflow);
            assertThat(workflow.propertyNames())
                    .filteredOn(name -> name.contains("hdfs-servers"))
                    .hasSize(1);
        }
    }
}
