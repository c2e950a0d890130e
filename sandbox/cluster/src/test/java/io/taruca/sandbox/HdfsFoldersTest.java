package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import io.taruca.journal.Journal;
import io.taruca.journal.TableLock;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables in folders that are erasure-coded, encrypted or mounted. */
class HdfsFoldersTest {
    private static final String WITH_SIDE_TABLE =
            Warehouse.replacing("v int") + "column.v.onViolation = warn\ncolumn.v.max = 5\n";

    @TempDir
    Path dir;

    private static DistributedFileSystem hdfs() throws IOException {
        return (DistributedFileSystem) FileSystem.get(URI.create(Cluster.SANDBOX.nameNode()), new Configuration());
    }

    private static org.apache.hadoop.fs.Path path(Location location) {
        return new org.apache.hadoop.fs.Path(location.path());
    }

    private Location folder(String name) throws IOException {
        return Cluster.hdfs("/folders/" + dir.getFileName() + "/" + name).makeFolders();
    }

    private Warehouse table(String location) throws IOException {
        return Cluster.table(dir, WITH_SIDE_TABLE + "location = " + location + "\n")
                .set("Using_SPARK.active", false)
                .set("oozie.url", "");
    }

    private static TableLock lock(Journal journal) throws IOException {
        return journal.lock(Duration.ZERO, Clock.systemUTC(), message -> {});
    }

    private static void assertOneHolderAtATime(Journal journal) throws IOException {
        for (int turn = 0; turn < 2; turn++) {
            try (TableLock held = lock(journal)) {
                assertThatThrownBy(() -> lock(journal)).hasMessageStartingWith("LOCK_TIMEOUT");
                held.checkHeld();
            }
        }
    }

    @Test
    void anErasureCodedFolderCanBeLockedEvenIfItsLockFileIsCodedToo() throws IOException {
        Location table = folder("coded");
        hdfs().setErasureCodingPolicy(path(table), "RS-6-3-1024k");
        Journal journal = new Journal(table);
        assertOneHolderAtATime(journal);

        // As a copy of the table has it.
        Location lock = journal.root().child("lock");
        lock.delete();
        lock.create().close();
        assertThatThrownBy(() -> hdfs().append(path(lock))).hasMessageContaining("Append on EC file");
        assertOneHolderAtATime(journal);
    }

    private static void loadReloadAndUndo(Warehouse table) throws IOException {
        table.run("check").succeeded();
        table.load("A", "p,v\na,8\n").succeeded();
        table.load("B", "p,v\na,9\n").succeeded();
        assertThat(table.rows(TableRole.QUALITY)).hasSize(2);
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.rows(TableRole.QUALITY)).hasSize(1);
    }

    /** Returns the load's error. */
    private static String refusal(Warehouse table, Location folder) throws IOException {
        Warehouse.Result check = table.run("check");
        assertThat(check.out()).containsPattern("FAILED +storage .*side table t_dq.*Cure: Set `location = .*/t/t`");
        check.failedWith(ErrorCode.LOCATION_UNSUPPORTED);
        String error = table.load("p,v\na,1\n").failedWith(ErrorCode.LOCATION_UNSUPPORTED);
        assertThat(folder.list()).isEmpty();
        return error;
    }

    @Test
    void aTableThatIsAnEncryptionZoneHasNoSideTableUntilItLiesInsideTheZone() throws IOException {
        Location zone = folder("t");
        hdfs().createEncryptionZone(path(zone), "sandbox");
        Warehouse table = table(zone.uri());

        String error = refusal(table, zone);
        assertThat(error).contains("the encryption zone " + zone);
        assertThatThrownBy(() -> zone.child("x").makeFolder().renameTo(zone.plus("_dq")))
                .hasMessageContaining("can't be moved from an encryption zone");

        loadReloadAndUndo(table.followAdvice(error, "location"));
        assertThat(table.rows()).containsExactly("a|8");
        assertThat(hdfs().getFileStatus(path(zone.child("t_dq"))).isEncrypted()).isTrue();
    }

    @Tag("release")
    @Test
    void aTableWithoutSideTablesMayBeAnEncryptionZone() throws IOException {
        Location zone = folder("t");
        hdfs().createEncryptionZone(path(zone), "sandbox");
        Warehouse table = table(zone.uri()).set("column.v.onViolation", "error");

        table.load("A", "p,v\na,1\n").succeeded();
        table.load("B", "p,v\na,2\n").succeeded();

        assertThat(table.rows()).containsExactly("a|2");
    }

    @Tag("release")
    @Test
    void aPartitionThatIsAnEncryptionZoneIsNotReplacedByAPlainFolder() throws IOException {
        Location zone = folder("t/p=a");
        hdfs().createEncryptionZone(path(zone), "sandbox");
        Warehouse table = table(zone.parent().uri());

        assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.LOCATION_UNSUPPORTED))
                .contains("p=a is an encryption zone");
        table.load("p,v\nb,1\n").succeeded();
        assertThat(hdfs().getFileStatus(path(zone)).isEncrypted()).isTrue();
    }

    /** Hadoop keeps a mount table under its name, so each test has its own. */
    private Warehouse mounted(String mountTable, String... names) throws IOException {
        Warehouse table = table("viewfs://" + mountTable + "/db/t");
        for (String name : names) {
            table.set(
                    "hadoop.fs.viewfs.mounttable." + mountTable + ".link./db/" + name,
                    folder(name).uri());
        }
        return table;
    }

    @Test
    void aTableThatIsAMountPointHasNoSideTableUntilItLiesInsideTheMount() throws IOException {
        Warehouse table = mounted("alone", "t");

        loadReloadAndUndo(table.followAdvice(refusal(table, folder("t")), "location"));
    }

    @Tag("release")
    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta"})
    void aTableAndItsSideTableMayEachBeMountedFromOneNameNode(String format) throws IOException {
        loadReloadAndUndo(mounted(format, "t", "t_dq").set("format", format));
    }

    @Tag("release")
    @Test
    void checkFindsABorderThatOnlyARenameShows() throws IOException {
        Warehouse table = mounted("strict", "t", "t_dq").set("hadoop.fs.viewfs.rename.strategy", "SAME_MOUNTPOINT");

        assertThat(table.run("check").out())
                .containsPattern("FAILED +storage +LOCATION_UNSUPPORTED.*Renames across Mount points not supported");
    }
}
