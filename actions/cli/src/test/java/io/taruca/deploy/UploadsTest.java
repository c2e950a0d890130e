package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.FileSystems;
import io.taruca.step.Context;
import io.taruca.testing.Packed;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadsTest {
    @TempDir
    Path dir;

    private String loadUploaded(Warehouse table, String input) throws IOException {
        try (Context context = new Context(table.request("any").build())) {
            FileSystems fileSystems = context.services().fileSystems();
            List<String> uris = new Uploads(fileSystems, fileSystems.locate(dir + "/uploads"), message -> {})
                    .reachable(List.of(dir + "/" + input), context.definition(), Duration.ofDays(1));
            return table.run("load", ArrayUtils.add(uris.toArray(), "--json")).status();
        }
    }

    @Test
    void uploadedArchivesJobsAndPathsLoadAsTheOriginalsWould() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v int")).set("column.p.fromPath", "/in/(\\w+)/");
        Packed.write(dir.resolve("in/north/a.zip"), Packed.zip("a.csv", "v\n1\n", "b.csv", "v\n2\n"));
        table.file("in/south/part-0", "v\n3\n");
        table.file("in/south/part-1", "");
        table.file("in/south/_SUCCESS", "");
        assertThat(loadUploaded(table, "in")).isEqualTo("loaded");
        assertThat(table.rows()).containsExactly("north|1", "north|2", "south|3");

        table.set("input.allowEmpty", true).file("none/_SUCCESS", "");
        assertThat(loadUploaded(table, "none")).isEqualTo("skipped");
    }
}
