package io.taruca.read;

import io.taruca.common.ValueStyle;
import io.taruca.io.FileSystems;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import javax.annotation.Nullable;
import org.immutables.value.Value;

/** An input file, or some of its whole records, in a form that can be sent to another machine. */
@Value.Immutable
@ValueStyle
public abstract class Split implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The file's place among the load's inputs. */
    public abstract int file();

    abstract String uri();

    abstract long fileSize();

    abstract long modifiedMillis();

    abstract @Nullable ArchiveEntry entry();

    abstract long start();

    abstract long end();

    /** 0 for a whole file, whose head tells where its records begin. */
    abstract long firstLine();

    public static List<Split> wholeFiles(List<InputFile> files) {
        List<Split> splits = new ArrayList<>();
        for (InputFile file : files) {
            splits.add(ImmutableSplit.builder()
                    .file(splits.size())
                    .uri(file.location().uri())
                    .fileSize(file.size())
                    .modifiedMillis(file.modifiedMillis())
                    .entry(file.entry().orElse(null))
                    .start(0)
                    .end(file.size())
                    .firstLine(0)
                    .build());
        }
        return splits;
    }

    Split narrowed(long start, long end, long firstLine) {
        return ImmutableSplit.builder()
                .from(this)
                .start(start)
                .end(end)
                .firstLine(firstLine)
                .build();
    }

    public boolean whole() {
        return firstLine() == 0;
    }

    boolean endsFile() {
        return end() == fileSize();
    }

    public long bytes() {
        return end() - start();
    }

    public static long bytesIn(List<Split> splits) {
        return splits.stream().mapToLong(Split::bytes).sum();
    }

    public InputFile input(FileSystems fileSystems) throws IOException {
        return InputFile.restore(fileSystems, uri(), fileSize(), modifiedMillis(), entry());
    }
}
