package io.taruca.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.io.AtomicFileIO;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No power is cut here. It holds the order of syncs and renames to what a cut at any moment would need. */
class PowerCutTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void dataFilesAndTheirFoldersAreOnTheDeviceBeforeALoadIsCalledPublished(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v int"))
                .set("format", format)
                .set("column.v.onViolation", "warn");
        List<String> events = new CopyOnWriteArrayList<>();
        AtomicFileIO watched = new LocalFileIO() {
            @Override
            public void sync(String path) throws IOException {
                super.sync(path);
                events.add("sync " + path);
            }

            @Override
            public void rename(String from, String to) throws IOException {
                super.rename(from, to);
                events.add("rename " + to);
            }
        };
        Warehouse.execute(
                StepName.LOAD,
                table.request("A", table.file("a.csv", "p,v\na,1\nb,x\n")).ioDecorator(disk -> watched));
        int published = IntStream.range(0, events.size())
                .filter(i -> events.get(i).endsWith("/pending/published"))
                .findFirst()
                .orElseThrow();
        for (Location part : List.of(table.location(), table.location().plus("_dq"))) {
            assertThat(part.fileSizes()).isNotEmpty();
            for (String path : part.fileSizes().keySet()) {
                Location file = part.plus(path);
                int moved = events.indexOf("rename " + file);
                assertThat(events.subList(0, moved))
                        .anyMatch(event -> event.startsWith("sync ") && event.endsWith(file.name()));
                assertThat(events.subList(moved, published))
                        .contains("sync " + file.parent(), "sync " + part, "sync " + part.parent());
            }
        }
    }
}
