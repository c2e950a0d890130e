package io.taruca.read;

import io.taruca.common.TarucaException;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import java.io.EOFException;
import java.io.IOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Searches the records in the head of a text file, parsing no further than the answer. */
final class HeadSample implements Conventions.Head {
    private final TableDefinition table;
    private final TextLayout layout;
    private final String data;

    HeadSample(TableDefinition table, TextLayout layout, String data) {
        this.table = table;
        this.layout = layout;
        this.data = data;
    }

    @Override
    public <T> Optional<T> search(Predicate<Column> wanted, Function<String, Optional<T>> evidence) {
        int[] columns = IntStream.range(0, table.columns().size())
                .filter(i -> wanted.test(table.columns().get(i)))
                .toArray();
        List<T> answers = new ArrayList<>();
        Source.Records searcher = new Source.Records() {
            @Override
            public void record(String[] fields, long line) throws IOException {
                for (int column : columns) {
                    if (fields[column] != null) {
                        evidence.apply(fields[column]).ifPresent(answers::add);
                    }
                }
                if (!answers.isEmpty()) {
                    throw new EOFException("answered");
                }
            }

            @Override
            public void malformed(long line, String text, BadValue why) {
                // The load itself reports it.
            }
        };
        try {
            layout.read(
                    CharBuffer.wrap(data.toCharArray()),
                    new TextChunker.Piece(new byte[0], 0, 1, false, true),
                    searcher);
        } catch (IOException | TarucaException stopped) {
            // Answered, or the head ends inside a record.
            return answers.stream().findFirst();
        }
        return Optional.empty();
    }
}
