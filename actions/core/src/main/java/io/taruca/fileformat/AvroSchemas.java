package io.taruca.fileformat;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taruca.common.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.avro.Schema;

/** Parses a file's schema for what bears on its data, however strictly its writer checked the rest. */
final class AvroSchemas {
    private AvroSchemas() {}

    static Schema parse(String text) throws IOException {
        JsonNode schema = Json.MAPPER
                .reader()
                .with(JsonReadFeature.ALLOW_JAVA_COMMENTS)
                .with(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .readTree(text);
        strip(schema, new AtomicInteger());
        return new Schema.Parser().setValidate(false).setValidateDefaults(false).parse(schema.toString());
    }

    private static void strip(JsonNode node, AtomicInteger nameless) {
        if (node.isObject()) {
            ((ObjectNode) node).remove(Arrays.asList("default", "order", "aliases", "doc"));
            if (node.path("type").asText().equals("record")
                    && node.path("name").asText("").isEmpty()) {
                ((ObjectNode) node).put("name", "nameless" + nameless.incrementAndGet());
            }
        }
        node.forEach(inner -> strip(inner, nameless));
    }
}
