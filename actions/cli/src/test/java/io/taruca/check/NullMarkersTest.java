package io.taruca.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Vector;
import io.taruca.definition.Column;
import io.taruca.definition.InputOptions;
import java.io.IOException;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class NullMarkersTest {
    private static final List<String> FIELDS = List.of("NA", "NA", "", "");

    private static NullMarkers markers(ColumnType type) throws IOException {
        PropertiesFile table = PropertiesFile.parse("table", "input.nullValue = NA,\ninput.quotedNull = false");
        InputOptions input = InputOptions.read(new Config(PropertiesFile.none(), table, PropertiesFile.none()));
        return new NullMarkers(input, Column.plain(Field.of("c", type)), false);
    }

    /** Every second field is quoted. */
    private static boolean[] nulls(ColumnType type) throws IOException {
        Vector fields = new Vector();
        fields.reserve(FIELDS.size());
        BitSet quoted = new BitSet();
        for (int row = 0; row < FIELDS.size(); row++) {
            fields.setString(row, FIELDS.get(row));
            quoted.set(row, row % 2 == 1);
        }
        boolean[] nulls = new boolean[FIELDS.size()];
        markers(type).find(fields, quoted, 0, nulls.length, nulls);
        for (int row = 0; row < nulls.length; row++) {
            assertThat(markers(type).matches(FIELDS.get(row), quoted.get(row))).isEqualTo(nulls[row]);
        }
        return nulls;
    }

    @Test
    void aLiteralFieldIsNoMarkerUnlessItIsEmptyAndItsColumnIsNoString() throws IOException {
        assertThat(nulls(ColumnType.STRING)).containsExactly(true, false, true, false);
        assertThat(nulls(ColumnType.INT)).containsExactly(true, false, true, true);
    }

    @Test
    void aQuotedMarkerIsNotAdvisedAgain() throws IOException {
        assertThat(markers(ColumnType.INT).advice("NA", true))
                .contains("`input.quotedNull = true`")
                .doesNotContain("nullValue");
    }
}
