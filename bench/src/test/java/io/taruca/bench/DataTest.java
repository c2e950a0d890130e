package io.taruca.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataTest {
    /** Caches are found by name, and published figures are for these bytes. */
    @ParameterizedTest
    @CsvSource({
        "SALES, c49b5eb79ff77edbca131ec63416353fa3bfe8ac4df978e32a606185f6232e80",
        "EVENTS, 7a21a406975a656b4a54e40cadacffd7320d06aaed6a11d49d8515a089bfaa3f",
        "LEDGER, efce891894a416b8bd373236893d933688ebc2a0cc8e22b5ceb2cc3e0bfeee0f"
    })
    void generatedInputKeepsItsNameAndItsBytes(RowKind kind, String sha256, @TempDir Path cache) throws Exception {
        Path folder = new Data(kind, 10_000, 24, 10, 1, false, 1).generateIn(cache);

        assertThat(folder)
                .hasFileName("Data_kind_" + kind + "_rows_10000_partitions_24_columns_10_files_1_gzip_false_seed_1_");
        byte[] bytes = Files.readAllBytes(folder.resolve("part0.csv"));
        assertThat(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes)))
                .isEqualTo(sha256);
    }
}
