package io.taruca.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import io.taruca.config.Key;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.RowWriter;
import io.taruca.io.Location;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.ValueCheck;
import io.taruca.parse.ValueParser;
import io.taruca.table.HiveHandler;
import io.taruca.table.ImmutableHiveHandler;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.ParquetStorage;
import io.taruca.table.Registration;
import io.taruca.table.TableFormat;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Rows in HBase, every column a cell of text as Hive reads it. Staged files hold the cells until the write. */
public final class HBaseFormat implements TableFormat {
    /** The extra first column of Hive's table. Key columns are cells too, so a row of nulls still has one. */
    static final String ROW_KEY = "row_key";

    private static final String HIVE_PACKAGE = "org.apache.hadoop.hive.hbase.";

    private static final int MAX_ROW_KEY_BYTES = Short.MAX_VALUE;
    private static final int MAX_CELL_BYTES = 10_000_000;

    @Override
    public String extension() {
        return ".cells";
    }

    @Override
    public RowWriter writer(OutputStream out, TableSchema schema, TableDefinition.Compression compression)
            throws IOException {
        CellFile.Writer cells = new CellFile.Writer(out, schema.fields().size());
        int[] key = schema.indexesOf(schema.key());
        ZoneId zone = schema.zone();
        return new RowWriter() {
            @Override
            public void write(Row row) throws IOException {
                String[] texts = new String[schema.fields().size()];
                byte[][] values = new byte[texts.length][];
                for (int i = 0; i < texts.length; i++) {
                    if (!row.isNull(i)) {
                        texts[i] = row.text(i, schema.fields().get(i).type(), zone);
                        values[i] = texts[i].getBytes(UTF_8);
                    }
                }
                cells.write(new CellFile.Cells(
                        rowKey(Arrays.stream(key).mapToObj(i -> texts[i]).collect(toList()))
                                .getBytes(UTF_8),
                        values));
            }

            @Override
            public long size() {
                return cells.size();
            }

            @Override
            public void close() throws IOException {
                cells.close();
            }
        };
    }

    /** One value as it is. Several are joined with bars, and escaped so that no two keys meet. */
    static String rowKey(List<String> values) {
        return values.size() == 1
                ? values.get(0)
                : values.stream()
                        .map(value -> value.replace("\\", "\\\\").replace("|", "\\|"))
                        .collect(joining("|"));
    }

    @Override
    public List<ValueCheck> limits(Field field, TableSchema schema) {
        if (field.type().kind() != ColumnType.Kind.STRING) {
            return Collections.emptyList();
        }
        boolean key = schema.key().contains(field.name());
        int most = key ? MAX_ROW_KEY_BYTES / schema.key().size() / 2 - 1 : MAX_CELL_BYTES;
        return Collections.singletonList((text, row, index) -> {
            if (row.length(index) > most || (key && text.isEmpty())) {
                throw new BadValue(
                        ErrorCode.VALUE_UNSTORABLE,
                        "is empty or over " + most + " bytes, which HBase cannot hold there",
                        "Correct the value.");
            }
            if (text.equals(HBaseTable.NULL_TEXT)) {
                throw new BadValue(
                        ErrorCode.VALUE_UNSTORABLE,
                        "is what Hive reads as null in HBase",
                        "Set " + Key.INPUT_NULL_VALUE + " to it if it means null.");
            }
        });
    }

    @Override
    public TableOperations operations(TableHandle handle) {
        return new HBaseOperations(handle);
    }

    @Override
    public Optional<String> askServer(TableHandle handle, TableSchema schema) throws IOException {
        try (HBaseTable table = new HBaseTable(handle, schema)) {
            return Optional.of(
                    "answers; " + HBaseTable.nameOf(handle) + (table.exists() ? " exists" : " will be created"));
        }
    }

    @Override
    public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
        String mapping = schema.fields().stream()
                .map(field -> field.family() + ":" + field.name())
                .collect(joining(",", ":key,", ""));
        HiveHandler handler = ImmutableHiveHandler.builder()
                .handler(HIVE_PACKAGE + "HBaseStorageHandler")
                .inputFormat(HIVE_PACKAGE + "HiveHBaseTableInputFormat")
                .serde("'" + HIVE_PACKAGE + "HBaseSerDe' WITH SERDEPROPERTIES ('hbase.columns.mapping' = '" + mapping
                        + "')")
                .build();
        return handler.registration()
                .signature("hbase")
                .hasLocation(false)
                .addColumns(Field.of(ROW_KEY, ColumnType.STRING))
                .addAllColumns(schema.fields())
                .putProperties("hbase.table.name", HBaseTable.nameOf(handle))
                .build();
    }

    /** Spark has no reader of its own for HBase, so it is given a copy in Parquet. */
    @Override
    public Optional<TableScan> sparkSource(
            TableHandle handle, TableSchema schema, Location scratch, List<Location> undone) throws IOException {
        Location copy = scratch.child("hbase").makeFolders();
        try (HBaseTable table = new HBaseTable(handle, schema);
                RowWriter out = new ParquetStorage()
                        .writer(
                                new BufferedOutputStream(
                                        copy.child("rows.parquet").create()),
                                schema,
                                TableDefinition.Compression.SNAPPY)) {
            List<ValueParser> parsers = schema.fields().stream()
                    .map(field -> ValueParser.of(Column.plain(field), schema.zone(), Conventions.standard()))
                    .collect(toList());
            Row row = new Row(parsers.size());
            CellFile.Sink<CellFile.Cells> copier = cells -> {
                for (int i = 0; i < parsers.size(); i++) {
                    row.setNull(i);
                    if (i < cells.values.length && cells.values[i] != null) {
                        parse(parsers.get(i), cells, row, i, schema);
                    }
                }
                if (!cells.absent()) {
                    out.write(row);
                }
            };
            Set<ByteBuffer> rewound = new HashSet<>();
            for (Location kept : undone) {
                CellFile.readInBatches(kept.child(HBaseOperations.BEFORE), batch -> {
                    synchronized (rewound) {
                        for (CellFile.Cells cells : batch) {
                            if (rewound.add(ByteBuffer.wrap(cells.key))) {
                                copier.accept(cells);
                            }
                        }
                    }
                });
            }
            table.scan(cells -> {
                if (!rewound.contains(ByteBuffer.wrap(cells.key))) {
                    copier.accept(cells);
                }
            });
        }
        return Optional.of(ImmutableTableScan.of("parquet", copy, true));
    }

    private static void parse(ValueParser parser, CellFile.Cells cells, Row row, int index, TableSchema schema) {
        String text = new String(cells.values[index], UTF_8);
        try {
            parser.parse(text, row, index);
        } catch (BadValue e) {
            throw TableSchema.incompatible("in row " + Texts.value(new String(cells.key, UTF_8)) + ", "
                    + schema.names().get(index) + " " + e.reason());
        }
    }
}
