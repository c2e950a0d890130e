package io.taruca.step;

import io.taruca.config.ColumnKey;
import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.io.Location;
import io.taruca.table.TableFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * Loads one row into a table of its own, with another table's settings and format and with no catalog. That takes all
 * that a real load takes of the file system and the libraries: the lock, the renames and the compressor among them.
 */
final class SampleLoad {
    private SampleLoad() {}

    static void run(Context model, Location folder, Settings.Engine engine) throws IOException {
        Location input = folder.child("sample.csv");
        input.writeText("part,number\na,1\n");
        try (Context context = new Context(ImmutableRequest.builder()
                .config(Config.of(keys(model, folder.child("sample"), engine)))
                .addInputs(input.uri())
                .host(model.services().host())
                .log(message -> {})
                .build())) {
            new Load().execute(context);
        }
    }

    private static Map<String, String> keys(Context model, Location table, Settings.Engine engine) {
        Config config = model.settings().config();
        Map<String, String> keys = new TreeMap<>();
        for (String prefix : Arrays.asList("hadoop.", "spark.")) {
            config.withPrefix(prefix).forEach((key, value) -> keys.put(prefix + key, value));
        }
        for (Key key : Arrays.asList(Key.WAREHOUSE, Key.OOZIE_NAME_NODE, Key.COMPRESSION, Key.TIMEOUT)) {
            config.stated(key).ifPresent(value -> keys.put(key.toString(), value));
        }
        TableFormat format = TableFormat.of(model.definition().format());
        // A server would keep the rows outside the folder.
        keys.put(
                Key.FORMAT.toString(),
                (format.server().isPresent() ? format.files().name() : format.name()).toString());
        keys.put(Key.LOCATION.toString(), table.uri());
        keys.put(Key.DATABASE.toString(), "taruca");
        keys.put(Key.NAME.toString(), "sample");
        keys.put(Key.TYPE.toString(), "transaction");
        keys.put(Key.COLUMNS.toString(), "part, number");
        keys.put(ColumnKey.POSITION.of("part"), "1");
        keys.put(ColumnKey.DROP_BEFORE_INSERT.of("part"), "true");
        keys.put(ColumnKey.ONE_VALUE_PER_PROCESS.of("part"), "true");
        keys.put(Key.USING_SPARK.toString(), "false");
        keys.put(Key.ENGINE.toString(), engine.toString());
        keys.put("spark.executor.instances", "1");
        return keys;
    }
}
