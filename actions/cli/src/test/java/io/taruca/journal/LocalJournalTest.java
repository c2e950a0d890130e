package io.taruca.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.io.AtomicFileIO;
import io.taruca.io.FileInfo;
import io.taruca.io.LocalFileIO;
import io.taruca.testing.Fault;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalJournalTest extends JournalScenarios {
    @Override
    protected String warehouse(Path folder) {
        return folder.resolve("warehouse").toString();
    }

    @ParameterizedTest
    @EnumSource(names = {"ERROR", "FULL_DISK"})
    void aFailureAtEveryChangeOfALoadOrAnUndoIsHealedByRunningItAgain(Fault.Kind kind) throws IOException {
        faultEveryChangeOfALoad(kind);
        loadTheOldRows();
        faultEveryChangeOfAnUndo(kind);
    }

    @Test
    void aJournalOfAnotherFormatIsRefused() throws IOException {
        Files.writeString(Path.of(table.location().path(), "_taruca/version"), "2");
        table.run("load", input).failedWith(ErrorCode.JOURNAL_VERSION);
    }

    @Test
    void aLoadAsksNoMoreOfTheDiskAsTheHistoryGrows() throws IOException {
        List<Integer> costs = new ArrayList<>();
        for (int i = 0; i < 30; i++) {
            AtomicInteger entries = new AtomicInteger();
            AtomicFileIO counting = new LocalFileIO() {
                @Override
                public List<FileInfo> list(String path) throws IOException {
                    List<FileInfo> found = super.list(path);
                    entries.addAndGet(1 + found.size());
                    return found;
                }

                @Override
                public InputStream open(String path, long offset) throws IOException {
                    entries.incrementAndGet();
                    return super.open(path, offset);
                }
            };
            Warehouse.execute(StepName.LOAD, table.request("L" + i, input).ioDecorator(disk -> counting));
            costs.add(entries.get());
        }
        assertThat(costs.get(29)).isEqualTo(costs.get(2));
    }
}
