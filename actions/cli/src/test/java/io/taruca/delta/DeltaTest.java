package io.taruca.delta;

import static org.assertj.core.api.Assertions.assertThat;

import io.delta.standalone.DeltaLog;
import io.taruca.journal.StepName;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DeltaTest {
    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void loadTheOldRows() throws IOException {
        table = new Warehouse(Files.createTempDirectory(dir, "table"), Warehouse.replacing("v string"))
                .set("format", "delta");
        table.load("first", "p,v\na 50%,old\nb,old\n").succeeded();
    }

    private DeltaLog log() throws IOException {
        return DeltaRows.log(table.location());
    }

    private List<String> rows() throws IOException {
        return DeltaRows.of(table.location());
    }

    @Test
    void aLoadIsOneCommitAndItsUndoSparesLaterLoads() throws IOException {
        Set<String> oldFiles = table.files().keySet();
        table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,v\na 50%,new\nc,new\n"));
        table.step(StepName.DROP_PARTITIONS, "A");
        assertThat(rows()).containsExactly("a 50%|old", "b|old");
        table.step(StepName.WRITE, "A");
        assertThat(log().update().getVersion()).isEqualTo(1);
        assertThat(table.files().keySet()).containsAll(oldFiles);
        table.load("p,v\nb,later\n").succeeded();
        table.step(StepName.UNDO, "A");
        assertThat(rows()).containsExactly("a 50%|old", "b|later");
        table.set("retention", "PT0S").load("p,v\nz,last\n").succeeded();
        assertThat(table.rows()).isEqualTo(rows()).hasSize(3);
    }

    @Test
    void loadsGoOnAcrossACheckpoint() throws IOException {
        for (int i = 0; i < 12; i++) {
            table.load("L" + i, "p,v\nb," + i).succeeded();
        }
        table.step(StepName.UNDO, "L11");
        assertThat(table.location().child("_delta_log/_last_checkpoint").exists())
                .isTrue();
        assertThat(rows()).containsExactly("a 50%|old", "b|10");
    }

    @ParameterizedTest
    @EnumSource(names = {"KILL", "ERROR"})
    @Tag("slow")
    void aFaultAtEveryChangeOfAWriteGivesOnePublicationThatCanBeUndone(Fault.Kind kind) throws IOException {
        for (int at = 0; ; at++) {
            table.step(StepName.VALIDATE_PARTITIONS, "A", table.file("a.csv", "p,v\nb,new\n"));
            table.step(StepName.DROP_PARTITIONS, "A");
            Fault fault = new Fault(kind, at);
            fault.survives(StepName.WRITE, table.request("A"));
            table.step(StepName.WRITE, "A");
            assertThat(rows()).as("fault %d", at).containsExactly("a 50%|old", "b|new");
            assertThat(log().update().getVersion()).isEqualTo(1);
            table.step(StepName.UNDO, "A");
            assertThat(rows()).containsExactly("a 50%|old", "b|old");
            if (!fault.struck()) {
                return;
            }
            loadTheOldRows();
        }
    }
}
