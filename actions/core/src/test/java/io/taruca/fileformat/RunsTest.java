package io.taruca.fileformat;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.Bytes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;

class RunsTest {
    @Property(tries = 300)
    void parquetsOwnDecoderAndOursReadWhatIsWritten(
            @ForAll long seed, @ForAll @IntRange(max = 31) int width, @ForAll @IntRange(min = 1, max = 3000) int count)
            throws IOException {
        Random random = new Random(seed);
        int[] values = new int[count];
        int changeOneIn = 1 + random.nextInt(2) * random.nextInt(60);
        for (int i = 0; i < count; i++) {
            values[i] = i > 0 && random.nextInt(changeOneIn) > 0 ? values[i - 1] : (int) random.nextLong(1L << width);
        }
        Bytes written = new Bytes(0);

        Runs.write(values, count, width, written);

        var library = new RunLengthBitPackingHybridDecoder(
                width, new ByteArrayInputStream(written.array(), 0, written.size()));
        int[] theirs = new int[count];
        for (int i = 0; i < count; i++) {
            theirs[i] = library.readInt();
        }
        int[] ours = new int[count];
        new Runs(Bytes.reader(written.copy().array()), width).read(ours, count);
        assertThat(theirs).isEqualTo(values);
        assertThat(ours).isEqualTo(values);
    }
}
