package io.taruca.data;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.catalog.Sql;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalogUtils;
import org.apache.spark.sql.catalyst.parser.ParserUtils;

class PartitionsTest {
    @Property(seed = "1")
    void foldersAreSpeltAsSparkSpellsThemAndGiveTheirValueBack(@ForAll @CharRange(from = 1, to = 300) String value) {
        String folder = Partitions.folder("c", value);
        assertThat(folder)
                .isEqualTo("c=" + ExternalCatalogUtils.escapePathName(value))
                .doesNotContain("/");
        assertThat(Partitions.value(folder)).isEqualTo(value);
    }

    @Property(seed = "1", tries = 300)
    void sparkReadsALiteralAsTheTextItWasMadeFrom(@ForAll @CharRange(from = 1, to = 300) String text) {
        assertThat(ParserUtils.unescapeSQLString(Sql.literal(text))).isEqualTo(text);
    }
}
