package io.taruca.hbase;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RowKeyTest {
    @Provide
    Arbitrary<List<String>> keys() {
        return Arbitraries.strings().withChars("a|\\").ofMaxLength(3).list().ofSize(2);
    }

    @Property(seed = "1", tries = 5000)
    void twoKeysMeetOnlyIfTheyAreEqual(@ForAll("keys") List<String> one, @ForAll("keys") List<String> other) {
        assertThat(CellFormat.rowKey(one).equals(CellFormat.rowKey(other))).isEqualTo(one.equals(other));
    }
}
