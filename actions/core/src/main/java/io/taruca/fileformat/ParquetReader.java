package io.taruca.fileformat;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.Json;
import io.taruca.parse.RawValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A Parquet file's flat fields. A section is a row group, whose selected columns are in memory as they are stored. */
final class ParquetReader implements BatchReader {
    private final ParquetFileReader file;
    private final FileMetaData metadata;
    private final List<ParquetMeaning> meanings = new ArrayList<>();
    private MessageType wanted = new MessageType("none");
    private int nextGroup;

    ParquetReader(ParquetFileReader file) {
        this.file = file;
        this.metadata = file.getFileMetaData();
    }

    @Override
    public List<String> names() {
        return metadata.getSchema().getFields().stream().map(Type::getName).collect(toList());
    }

    @Override
    public void select(int[] fields) throws IOException {
        List<Type> types =
                Arrays.stream(fields).mapToObj(metadata.getSchema()::getType).collect(toList());
        for (JsonNode field : Json.MAPPER
                .readTree(
                        metadata.getKeyValueMetaData().getOrDefault("org.apache.spark.sql.parquet.row.metadata", "{}"))
                .path("fields")) {
            // Parquet's own schema calls Spark's intervals plain numbers.
            String name = field.path("name").asText();
            if (field.path("type").asText().startsWith("interval")
                    && types.stream().anyMatch(type -> type.getName().equals(name))) {
                throw Unsupported.type(name, field.path("type").asText());
            }
        }
        OldCalendar calendar = new OldCalendar(metadata.getKeyValueMetaData()::get);
        types.forEach(type -> meanings.add(ParquetMeaning.of(type, calendar, String.valueOf(metadata.getCreatedBy()))));
        wanted = new MessageType("wanted", types);
        file.setRequestedSchema(wanted);
    }

    @Override
    public @Nullable Section next() throws IOException {
        for (; nextGroup < file.getRowGroups().size(); nextGroup++) {
            if (file.getRowGroups().get(nextGroup).getRowCount() > 0) {
                return new RowGroup(file.readRowGroup(nextGroup++));
            }
        }
        return null;
    }

    private final class RowGroup implements Section {
        private final List<ParquetPageReader> columns = new ArrayList<>();
        private final long rows;
        private long left;

        RowGroup(PageReadStore pages) throws IOException {
            rows = pages.getRowCount();
            left = rows;
            for (ColumnDescriptor column : wanted.getColumns()) {
                columns.add(new ParquetPageReader(column, pages.getPageReader(column), metadata.getCreatedBy()));
            }
        }

        @Override
        public long rows() {
            return rows;
        }

        /** No batch goes past a page, so its strings can stay there. */
        @Override
        public int read(RawValues[] fields, int mostRows) throws IOException {
            int count = (int) Math.min(left, mostRows);
            for (int i = 0; count > 0 && i < fields.length; i++) {
                count = Math.min(count, columns.get(i).available());
            }
            for (int i = 0; count > 0 && i < fields.length; i++) {
                ParquetMeaning meaning = meanings.get(i);
                columns.get(i).read(fields[i].reset(meaning.form, meaning.scale, count), count);
                meaning.step.apply(fields[i], count);
            }
            left -= count;
            return count;
        }

        @Override
        public void close() {
            columns.clear();
        }
    }

    @Override
    public double shareRead(long rows) {
        return (double) rows / Math.max(1, file.getRecordCount());
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
