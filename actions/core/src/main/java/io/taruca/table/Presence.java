package io.taruca.table;

import io.taruca.journal.Change;
import io.taruca.journal.DataFile;
import java.io.IOException;

/** Whether the files that a load wrote are still in the table. */
public enum Presence {
    THERE,
    GONE,
    /** Some are gone. */
    PARTLY,
    /** Some are gone from a partition that has another tool's files, which may hold their rows. */
    REWRITTEN;

    /** Of all of a published change's files. */
    public static Presence of(Change change, TableOperations operations) throws IOException {
        return operations
                .snapshot(change.schema(), DataFile.partitionsOf(change.files()))
                .presenceOf(change.files());
    }
}
