package io.taruca.engine;

import io.taruca.check.BatchConverter;
import io.taruca.check.ColumnRules;
import io.taruca.check.Conditions;
import io.taruca.check.DuplicateSearch;
import io.taruca.check.ImmutableViolation;
import io.taruca.check.RowRules;
import io.taruca.check.ViolationSink;
import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.data.Batch;
import io.taruca.data.Row;
import io.taruca.data.TableSchema;
import io.taruca.definition.Severity;
import io.taruca.definition.TableDefinition;
import io.taruca.parse.BadValue;
import io.taruca.parse.RawBatch;
import io.taruca.read.InputFile;
import io.taruca.read.Source;
import io.taruca.spill.KeyBuckets;
import io.taruca.spill.RowStore;
import io.taruca.spill.Stage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javax.annotation.Nullable;

/**
 * One thread's way from an input's bytes to held rows, a {@link Batch} at a time.
 *
 * <ol>
 *   <li>Read: a {@link Source} gives the fields of a few thousand records as columns, where they lie in the file's bytes.
 *   <li>Parse and check: a {@link BatchConverter} types each column, and takes out the rows that break its rules.
 *       {@link RowRules} does the same with the SQL conditions on the rows that are left.
 *   <li>Route: the rows go to the group of their partition or key, and their keys to the searches for duplicates.
 * </ol>
 *
 * Once {@link Pipeline} has judged the whole load, {@link DataFiles} takes each group's batches to a file's pages.
 */
final class BatchPipeline implements InputReader.Worker {
    private final TableDefinition table;
    private final TableSchema schema;
    private final List<ColumnRules> rules;
    private final RowRules rowRules;
    private final ViolationSink violationSink;
    private final ReadCounts readCounts;
    private final PartitionRouter byPartition;
    private final @Nullable KeyBuckets byKey;
    private final List<KeyBuckets> searches = new ArrayList<>();
    private final int[] naming;
    private final Batch typed;
    private @Nullable BatchConverter converter;
    private @Nullable Source converted;

    BatchPipeline(
            TableDefinition table,
            List<ColumnRules> rules,
            Conditions conditions,
            Grouping grouping,
            Stage.Workbench stores,
            ViolationSink violationSink,
            ReadCounts readCounts) {
        this.table = table;
        this.schema = table.inputSchema();
        this.rules = rules;
        this.typed = new Batch(schema.fields().size());
        this.rowRules = new RowRules(table, conditions, violationSink);
        this.violationSink = violationSink;
        this.readCounts = readCounts;
        RowStore rows = stores.store(grouping.layout(table));
        byPartition = new PartitionRouter(rows);
        byKey = grouping == Grouping.BY_KEY ? new KeyBuckets(rows, schema.indexesOf(schema.key())) : null;
        DuplicateSearch.of(table)
                .forEach(search -> searches.add(new KeyBuckets(
                        stores.store(search.values()), search.values().columns())));
        naming = schema.indexesOf(
                table.merged() ? schema.key() : schema.partitionedBy().subList(0, table.dropDepth()));
    }

    @Override
    public void take(RawBatch records, int fileNumber, InputFile file, Source source) throws IOException {
        if (converter == null || converted != source) {
            converter = new BatchConverter(table, rules, fileNumber, file, source.conventions(), violationSink, typed);
            converted = source;
        }
        // A control total is of the rows as they were sent, the excluded ones too.
        Batch rows = converter.convert(records, row -> {
            readCounts.totals().add(table, fileNumber, row.batch(), row.index(), row.index() + 1);
            exclude(row);
        });
        readCounts.totals().add(table, fileNumber, rows, 0, rows.size());
        rowRules.check(rows, this::exclude);
        if (byKey != null) {
            byKey.add(rows);
        } else {
            byPartition.add(rows);
        }
        for (KeyBuckets search : searches) {
            search.add(rows);
        }
    }

    /** The scope or key that an excluded row names must not be taken as absent from the input. */
    private void exclude(Row row) throws IOException {
        if (Arrays.stream(naming).noneMatch(row::isNull)) {
            if (byKey != null) {
                byKey.add(row);
            } else if (table.dropDepth() > 0) {
                readCounts.excludeFrom(PartitionRouter.path(row, schema, table.dropDepth()));
            }
        } else if (table.mode() == TableDefinition.Mode.FULL) {
            violationSink.add(
                    ImmutableViolation.of(
                            row.origin(),
                            String.join(", ", schema.key()),
                            Severity.ERROR,
                            ErrorCode.RULE_NOT_NULL,
                            "the row has no usable key, so in full mode its key would be marked deleted",
                            "Correct the row's key."),
                    "");
        }
    }

    @Override
    public void malformed(long origin, String text, BadValue why) throws IOException {
        String description = "the row " + Texts.value(text) + " " + why.reason();
        violationSink.add(
                ImmutableViolation.of(origin, "", Severity.ERROR, why.code(), description, why.advice()), text);
    }

    @Override
    public void finish() throws IOException {
        byPartition.flush();
        if (byKey != null) {
            byKey.flush();
        }
        for (KeyBuckets search : searches) {
            search.flush();
        }
    }
}
