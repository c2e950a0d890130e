package io.taruca.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.definition.TableDefinition;
import io.taruca.testing.Warehouse;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Taruca as a library, through the classes that the manual names. */
class LibraryTest {
    @TempDir
    Path dir;

    @Test
    void aStepReportsWhatItsOwnRunHasStored() throws IOException {
        Map<String, String> keys = Map.of("warehouse", dir.toString(), "Using_SPARK.active", "false");
        Config config = new Config(
                PropertiesFile.none(),
                PropertiesFile.parse("ventas", Warehouse.sales()),
                PropertiesFile.of("overrides", keys));
        Context.Request request = ImmutableRequest.builder()
                .config(config)
                .loadId("A")
                .addInputs(Warehouse.salesFiles().get(0).toString())
                .log(message -> {})
                .build();
        for (String status : List.of("loaded", "skipped")) {
            try (Context context = new Context(request)) {
                StepResult result = new Load().execute(context);
                assertThat(result.load().orElseThrow().status()).isEqualTo(status);
                assertThat(result.counts().rowsWritten()).isEqualTo(status.equals("loaded") ? 2 : 0);
                assertThat(context.record().counts().rowsWritten()).isEqualTo(2);
            }
        }
    }

    @Test
    void aDefinitionSurvivesSerialization() throws Exception {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v decimal(9,2)", "t timestamp"))
                .set("format", "delta")
                .set("input.charset", "latin1")
                .set("rule.r.check", "v > 0")
                .set("timestampZone", "America/Santiago");
        try (Context context = new Context(table.request("any").build())) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(context.definition());
            }
            TableDefinition copy =
                    (TableDefinition) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            assertThat(copy).isEqualTo(context.definition());
            assertThat(copy.schema()).isEqualTo(context.definition().schema());
            assertThat(copy.input().charset().name()).isEqualTo("ISO-8859-1");
        }
    }
}
