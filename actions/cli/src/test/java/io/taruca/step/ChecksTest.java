package io.taruca.step;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.taruca.common.ErrorCode;
import io.taruca.data.TableRole;
import io.taruca.journal.Journal;
import io.taruca.journal.TableLock;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
    private static final String WITH_SIDE_TABLE =
            Warehouse.replacing("v int") + "column.v.onViolation = warn\ncolumn.v.max = 5\n";

    @TempDir
    Path dir;

    private List<String> everything() throws IOException {
        try (Stream<Path> files = Files.walk(dir)) {
            return files.map(Path::toString).sorted().toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta", "iceberg"})
    void aCheckLeavesATableAsItWasAndDoesNotDisturbTheHolderOfItsLock(String format) throws IOException {
        Warehouse table = new Warehouse(dir, WITH_SIDE_TABLE)
                .set("format", format)
                .set("marker", dir.resolve("flags/{p}/_SUCCESS"));
        table.load("p,v\na,9\n").succeeded();

        try (TableLock lock = new Journal(table.location()).lock(Duration.ZERO, Clock.systemUTC(), message -> {})) {
            List<String> before = everything();
            assertThat(table.run("check").succeeded().out()).containsPattern("ok +storage +may lock and write");
            assertThat(everything()).isEqualTo(before);
            lock.checkHeld();
        }
    }

    @Test
    void aCheckDeletesWhatAKilledOneLeftLongAgoAndNothingOfOneThatRuns() throws IOException {
        Warehouse table = new Warehouse(dir, WITH_SIDE_TABLE);
        table.load("p,v\na,1\n").succeeded();
        Path killed = Path.of(new Scratch(table.location(), "killed").folder().path());
        Path running = Path.of(new Scratch(table.location(), "running").folder().path());
        Files.setLastModifiedTime(killed, FileTime.fromMillis(0));

        table.run("check").succeeded();

        assertThat(killed).doesNotExist();
        assertThat(running).exists();
    }

    @Test
    void aTableOnAnotherDiskThanItsSideTableIsRefusedUntilItLiesOneLevelDeeper() throws IOException {
        Path shared = Path.of("/dev/shm");
        assumeTrue(Files.isWritable(shared)
                && !Files.getAttribute(shared, "unix:dev").equals(Files.getAttribute(dir, "unix:dev")));
        Path disk = Files.createTempDirectory(shared, "taruca-test");
        Path link = Files.createSymbolicLink(dir.resolve("t"), disk);
        Warehouse table = new Warehouse(dir, WITH_SIDE_TABLE + "location = " + link + "\n");
        try {
            table.set("column.v.onViolation", "error").load("p,v\na,1\nb,2\n").succeeded();
            table.unset("column.v.onViolation");
            assertThat(table.run("check").out()).containsPattern("FAILED +storage +LOCATION_UNSUPPORTED");
            String error = table.load("p,v\na,9\n").failedWith(ErrorCode.LOCATION_UNSUPPORTED);
            assertThat(table.rows()).containsExactly("a|1", "b|2");

            Path deeper = Files.createDirectory(disk.resolve("t"));
            for (String name : List.of("_taruca", "p=a", "p=b")) {
                Files.move(disk.resolve(name), deeper.resolve(name));
            }
            table.followAdvice(error, "location").load("p,v\na,9\n").succeeded();
            assertThat(table.rows()).containsExactly("a|9", "b|2");
            assertThat(table.rows(TableRole.QUALITY)).hasSize(1);
        } finally {
            table.location().root().child(disk.toString().substring(1)).delete();
        }
    }
}
