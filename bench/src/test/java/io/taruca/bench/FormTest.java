package io.taruca.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The benchmark itself checks that loaders agree, which they also would on rows that need nothing of a form. */
class FormTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @CsvSource(delimiterString = " has ", textBlock = """
            SPARK_CSV has 2\\\\" C:\\\\\\\\tmp"
            DUMP has \\t\\\\N\\t
            DUMP has C:\\\\\\\\tmp
            SPOOL has NULL\\|
            SAP has ;\\d\\.\\d{3},\\d\\d-;
            SPANISH has ,\\d\\d-DIC-20\\d\\d,
            EPOCH has ,\\d{13},4\\d{4},
            MAINFRAME has 0{6}\\d{5}[J-R]
            JSON_NESTED has "detail":\\{"weight"
            """)
    void aFormHoldsWhatMakesItHardToRead(Form form, String pattern) throws Exception {
        FormRows rows = new FormRows(new Data(RowKind.SALES, 200, 3, 10, 1, false, 1));

        Path folder = form.export(rows, Table.in(dir, "parquet")).generateIn(dir.resolve("input"));

        assertThat(Files.readString(new Table("text", folder, false).files().get(0)))
                .containsPattern(pattern);
    }

    @Test
    void aPaddedFieldRefusesAValueThatItWouldChange() {
        assertThatThrownBy(() -> Padded.append(new StringBuilder(), "a ", 5, false))
                .isInstanceOf(Export.Unfit.class);
    }
}
