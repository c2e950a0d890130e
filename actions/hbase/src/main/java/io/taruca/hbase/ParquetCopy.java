package io.taruca.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.taruca.common.Texts;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Column;
import io.taruca.definition.TableDefinition;
import io.taruca.fileformat.BatchWriter;
import io.taruca.fileformat.ParquetFormat;
import io.taruca.io.FileInfo;
import io.taruca.io.Location;
import io.taruca.parse.BadValue;
import io.taruca.parse.Conventions;
import io.taruca.parse.ValueParser;
import io.taruca.table.ImmutableStoredFile;
import io.taruca.table.ImmutableTableScan;
import io.taruca.table.TableHandle;
import io.taruca.table.TableOperations;
import io.taruca.table.TableScan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A merge reads its table more than once, perhaps on other machines, so it is given a copy in Parquet. */
final class ParquetCopy {
    private ParquetCopy() {}

    /** See {@link TableOperations#scan}. */
    static TableScan of(TableHandle handle, TableSchema schema, Location scratch, List<Location> undone)
            throws IOException {
        Location copy = scratch.child("hbase").makeFolders().child("rows.parquet");
        try (HBaseTable table = new HBaseTable(handle, schema);
                BatchWriter out = new ParquetFormat()
                        .writers(schema, TableDefinition.Compression.SNAPPY)
                        .open(new BufferedOutputStream(copy.create()))) {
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
                    out.write(row.batch(), 0, 1);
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
        return ImmutableTableScan.of(
                Collections.singletonList(ImmutableStoredFile.of(
                        copy, "", copy.info().map(FileInfo::size).orElse(0L), copy.name())),
                true);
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
