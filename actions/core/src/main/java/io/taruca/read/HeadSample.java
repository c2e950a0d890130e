package io.taruca.read;

import io.taruca.common.TarucaException;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.RawBatch;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Searches the records in the head of a text file. The first few usually have the answer. */
final class HeadSample implements Conventions.Head {
    private static final int FIRST_FEW = 20;

    private final TableDefinition table;
    private final TextLayout layout;
    private final byte[] head;
    private final int dataOffset;

    HeadSample(TableDefinition table, TextLayout layout, byte[] head, int dataOffset) {
        this.table = table;
        this.layout = layout;
        this.head = head;
        this.dataOffset = dataOffset;
    }

    @Override
    public <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
        int[] columns = IntStream.range(0, table.columns().size())
                .filter(i -> table.columns().get(i).inFile()
                        && wanted.test(table.columns().get(i)))
                .toArray();
        Optional<T> early = search(columns, evidence, FIRST_FEW);
        return early.isPresent() ? early : search(columns, evidence, Integer.MAX_VALUE);
    }

    private <T> Optional<T> search(int[] columns, Function<String, Optional<T>> evidence, int mostRecords) {
        List<T> answers = new ArrayList<>();
        Source.Records searcher = new Source.Records() {
            @Override
            public void take(RawBatch batch) {
                for (int row = 0; row < batch.size() && answers.isEmpty(); row++) {
                    for (int column : columns) {
                        Optional<String> text =
                                Optional.ofNullable(batch.column(column).text(row));
                        text.flatMap(evidence)
                                .filter(unused -> !table.input()
                                        .nullTexts(table.columns().get(column))
                                        .contains(text.get().trim()))
                                .ifPresent(answers::add);
                    }
                }
            }

            @Override
            public void malformed(long line, String text, BadValue why) {
                // The load itself reports it.
            }
        };
        RecordScanner scan = new RecordScanner(layout.dialect());
        scan.scan(head, dataOffset, head.length, true, mostRecords);
        try {
            layout.read(
                    scan,
                    1,
                    false,
                    new TextBatches(RawValues.columns(table.columns().size()), mostRecords, table.input(), searcher));
        } catch (IOException | TarucaException reportedByTheLoad) {
            // What came before it still counts.
        }
        return answers.stream().findFirst();
    }
}
