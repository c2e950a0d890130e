package io.taruca.engine;

import io.taruca.check.DuplicateSearch;
import io.taruca.check.Duplicates;
import io.taruca.check.ViolationSink;
import io.taruca.common.Log;
import io.taruca.io.Location;
import io.taruca.journal.DataFile;
import io.taruca.read.Split;
import io.taruca.spill.Origins;
import io.taruca.spill.RowStore;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Where a load's input is read and its rows are held. {@link Pipeline} judges what it finds. */
public interface Engine extends Closeable {
    /** Reads whole files, and holds the rows that break no rule or only a warning. */
    ReadCounts read(List<Split> files, ViolationSink violationSink, Log inputLog, Progress progress) throws IOException;

    /** The origin of each partition's first row, by the partition's path. */
    Map<String, Long> partitions();

    /** Makes one of the searches that {@link DuplicateSearch#of} lists. */
    Duplicates duplicates(int search) throws IOException;

    /** Gives {@code sink} the rows that come from {@code wanted}, perhaps on several threads. */
    void select(Origins wanted, RowStore.RowSink sink) throws IOException;

    List<DataFile> write(Output output, Location folder, Location accessModel, Progress progress) throws IOException;
}
