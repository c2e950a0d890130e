package io.taruca.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.data.ColumnType;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.DefinitionReader;
import io.taruca.io.FileSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileScanTest {
    private static final TableSchema SCHEMA = DefinitionReader.read(new Settings(Config.of(Map.of(
                    "columns",
                    "p,at,added",
                    "column.p.partition.position",
                    "1",
                    "column.at.type",
                    "timestamp",
                    "timestampZone",
                    "America/Santiago"))))
            .inputSchema();
    private static final MessageType WITHOUT_ZONE =
            MessageTypeParser.parseMessageType("message m { optional int64 AT (TIMESTAMP(NANOS, false)); }");

    @TempDir
    Path dir;

    private FileScan scanOf(long nanos) throws IOException {
        Path file = dir.resolve("theirs.parquet");
        try (var out = ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
                .withType(WITHOUT_ZONE)
                .build()) {
            out.write(new SimpleGroup(WITHOUT_ZONE).append("AT", nanos));
        }
        FileSystems fileSystems = new FileSystems(Map.of());
        return new FileScan(
                fileSystems.locate(file.toString()),
                Files.size(file),
                "p=a%2Fb",
                SCHEMA,
                new int[] {0, 1, 2},
                0,
                fileSystems);
    }

    @Test
    void anotherToolsTimeWithoutAZoneStaysTheInstantThatSparkReads() throws IOException {
        try (FileScan scan = scanOf(86_400_000_001_000L)) {
            Row row = new Row(scan.next());

            assertThat(row.text(0, ColumnType.STRING, ZoneOffset.UTC)).isEqualTo("a/b");
            assertThat(row.number(1)).isEqualTo(86_400_000_001L);
            assertThat(row.isNull(2)).isTrue();
            assertThat(scan.next()).isNull();
        }
    }

    @Test
    void aStoredTimeThatWouldLoseItsNanosecondsIsRefused() throws IOException {
        try (FileScan scan = scanOf(86_400_000_001_500L)) {
            assertThatThrownBy(scan::next)
                    .hasMessageContaining("theirs.parquet has a value in at that has a finer time");
        }
    }
}
