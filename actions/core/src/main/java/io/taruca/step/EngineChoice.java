package io.taruca.step;

import io.taruca.common.Machine;
import io.taruca.common.ValueStyle;
import io.taruca.config.Settings;
import io.taruca.io.Location;
import io.taruca.read.InputFile;
import io.taruca.read.TextSource;
import java.io.File;
import java.util.List;
import java.util.function.ToLongFunction;
import org.immutables.value.Value;

/** Which engine reads a load, and where Spark runs. */
@Value.Immutable
@ValueStyle
abstract class EngineChoice {
    /** A thread takes over a minute for this much, which is more than YARN takes to start Spark. */
    private static final long MOST_BYTES_A_THREAD = 4L << 30;

    private static final long BYTES_AN_EXECUTOR = 1L << 30;
    private static final int FEWEST_EXECUTORS = 2;
    private static final int MOST_EXECUTORS = 32;

    abstract Settings.Engine asked();

    /** Whether there is one, and its executors can reach the input and the staging folder. */
    abstract boolean cluster();

    /** Of the input, once it is decompressed. */
    abstract long bytes();

    /** Of the table that a merge reads, and may have to write anew. */
    @Value.Default
    long storedBytes() {
        return 0;
    }

    /** Of the largest file that one task would have to read alone. */
    abstract long indivisibleBytes();

    abstract int threads();

    abstract long freeTemporaryBytes();

    static EngineChoice of(Context context, List<InputFile> files, long storedBytes, Location staging) {
        ToLongFunction<InputFile> size =
                context.definition().input().kind().text() ? InputFile::likelyExpandedSize : InputFile::size;
        return ImmutableEngineChoice.builder()
                .asked(context.settings().engine())
                .cluster(context.services().sparkSetup().hasCluster()
                        && !staging.local()
                        && files.stream().noneMatch(file -> file.location().local())
                        && context.services().findSpark().isPresent())
                .bytes(files.stream().mapToLong(size).sum())
                .indivisibleBytes(files.stream()
                        .filter(file -> !TextSource.splittable(file, context.definition()))
                        .mapToLong(size)
                        .max()
                        .orElse(0))
                .storedBytes(storedBytes)
                .threads(Machine.THREADS)
                .freeTemporaryBytes(new File(System.getProperty("java.io.tmpdir")).getUsableSpace())
                .build();
    }

    /** On one machine, threads are always faster. */
    boolean sparkReads() {
        if (asked() != Settings.Engine.AUTO) {
            return asked() == Settings.Engine.SPARK;
        }
        boolean divisible = indivisibleBytes() * 2 * threads() <= work();
        return cluster() && divisible && (work() > MOST_BYTES_A_THREAD * threads() || bytes() > freeTemporaryBytes());
    }

    /** As bytes of text. Stored rows are compressed, but quicker to read. */
    private long work() {
        return bytes() + 2 * storedBytes();
    }

    int executors() {
        return (int) Math.min(MOST_EXECUTORS, Math.max(FEWEST_EXECUTORS, work() / BYTES_AN_EXECUTOR));
    }
}
