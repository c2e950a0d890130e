package io.taruca.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.apache.commons.lang3.ArrayUtils;

class BytesTest {
    @Property(tries = 2000, seed = "13")
    void runsCompareAsUnsignedAndHashAlikeWhereverTheyLie(
            @ForAll @Size(max = 20) byte[] common,
            @ForAll @Size(max = 3) byte[] leftEnd,
            @ForAll @Size(max = 3) byte[] rightEnd,
            @ForAll @IntRange(max = 9) int padding) {
        byte[] left = ArrayUtils.addAll(common, leftEnd);
        byte[] right = ArrayUtils.addAll(common, rightEnd);
        byte[] padded = new byte[right.length + 2 * padding];
        Arrays.fill(padded, (byte) -1);
        System.arraycopy(right, 0, padded, padding, right.length);

        assertThat(Integer.signum(Bytes.of(left).compare(0, left.length, Bytes.of(padded), padding, right.length)))
                .isEqualTo(Integer.signum(Arrays.compareUnsigned(left, right)));
        assertThat(Bytes.of(padded).hash(padding, right.length))
                .isEqualTo(Bytes.of(right).hash(0, right.length));
    }
}
