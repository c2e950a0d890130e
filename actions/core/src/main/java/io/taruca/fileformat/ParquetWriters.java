package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import io.taruca.data.Field;
import io.taruca.data.TableSchema;
import io.taruca.definition.TableDefinition;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** What one Parquet file after another is written with: its schema, and buffers that have grown to size. */
final class ParquetWriters implements StagingFormat.Writers {
    final int[] indexes;
    final ParquetPages[] columns;
    final MessageType messageType;
    final List<ColumnDescriptor> descriptors;
    final CompressionCodecName codec;
    final PageCodecs codecs = new PageCodecs();
    final Map<String, String> hints;
    final long groupBytes;

    ParquetWriters(
            TableSchema schema, ParquetDialect dialect, TableDefinition.Compression compression, long groupBytes) {
        this.groupBytes = groupBytes;
        indexes = schema.dataIndexes();
        List<String> names = schema.names();
        List<ParquetColumn> types = schema.dataFields().stream()
                .map(field -> new ParquetColumn(
                        Field.of(schema.spellings().getOrDefault(field.name(), field.name()), field.type()),
                        dialect,
                        schema.fieldIds().getOrDefault(field.name(), names.indexOf(field.name()) + 1)))
                .collect(toList());
        ParquetPages.Scratch scratch = new ParquetPages.Scratch();
        columns = types.stream().map(type -> new ParquetPages(type, scratch)).toArray(ParquetPages[]::new);
        messageType = new MessageType(
                "taruca", types.stream().<Type>map(ParquetColumn::schema).collect(toList()));
        descriptors = messageType.getColumns();
        codec = compression == TableDefinition.Compression.NONE
                ? CompressionCodecName.UNCOMPRESSED
                : CompressionCodecName.valueOf(compression.name());
        hints = ReaderHints.of(schema);
    }

    @Override
    public BatchWriter open(OutputStream out) throws IOException {
        return new ParquetWriter(out, this);
    }
}
