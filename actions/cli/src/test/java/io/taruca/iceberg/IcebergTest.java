package io.taruca.iceberg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.common.Hashes;
import io.taruca.config.Secrets;
import io.taruca.data.TableRole;
import io.taruca.journal.StepName;
import io.taruca.testing.IcebergRows;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Types;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What Iceberg's own classes find in Taruca's tables, and what Taruca makes of their changes. */
class IcebergTest {
    @TempDir
    Path dir;

    private Warehouse table(String definition) {
        return new Warehouse(dir, definition).set("format", "iceberg");
    }

    private static Table stored(Warehouse table) throws IOException {
        return IcebergRows.table(table.location());
    }

    private static DataFile onlyFile(Table table) throws IOException {
        try (var tasks = table.newScan().includeColumnStats().planFiles()) {
            assertThat(tasks).hasSize(1);
            return tasks.iterator().next().file();
        }
    }

    private static String bounds(Table table, String name) throws IOException {
        Types.NestedField column = table.schema().findField(name);
        DataFile file = onlyFile(table);
        return Stream.of(file.lowerBounds(), file.upperBounds())
                .map(bounds ->
                        String.valueOf(Conversions.<Object>fromByteBuffer(column.type(), bounds.get(column.fieldId()))))
                .collect(joining(" to ", "", ", nulls " + file.nullValueCounts().get(column.fieldId())));
    }

    private static void expireAfter(Warehouse table, Duration later) throws IOException {
        Warehouse.execute(StepName.RECOVER, table.request("any").clock(Clock.offset(Clock.systemUTC(), later)));
    }

    @Test
    void filesHaveTheSpecificationsTypesWithIdsAndBoundsAndTheSnapshotNamesItsLoad() throws IOException {
        Warehouse table = table(Warehouse.replacing(
                        "small decimal(9,2)",
                        "large decimal(18,2)",
                        "wide decimal(38,2)",
                        "t timestamp",
                        "s string",
                        "x double"))
                .set("column.p.type", "date");
        String content =
                "p,small,large,wide,t,s,x\n2024-05-01,-1.50,2,3,1970-01-01 00:00:01.000002,a,NaN\n2024-05-01,7,,-3,1970-01-01 00:00:02,abcdefghijklmnopqrs,1\n";
        table.load("A", content).succeeded();

        Table stored = stored(table);
        var file = HadoopInputFile.fromPath(
                new org.apache.hadoop.fs.Path(onlyFile(stored).path().toString()), new Configuration());
        try (ParquetFileReader reader = ParquetFileReader.open(file)) {
            assertThat(reader.getFileMetaData().getSchema().getFields())
                    .map(Object::toString)
                    .containsExactly(
                            "optional int32 p (DATE) = 1",
                            "optional int32 small (DECIMAL(9,2)) = 2",
                            "optional int64 large (DECIMAL(18,2)) = 3",
                            "optional fixed_len_byte_array(16) wide (DECIMAL(38,2)) = 4",
                            "optional int64 t (TIMESTAMP(MICROS,true)) = 5",
                            "optional binary s (STRING) = 6",
                            "optional double x = 7");
        }
        assertThat(table.rows())
                .containsExactly(
                        "2024-05-01|-1.50|2.00|3.00|1970-01-01T00:00:01.000002Z|a|NaN",
                        "2024-05-01|7.00|NULL|-3.00|1970-01-01T00:00:02Z|abcdefghijklmnopqrs|1.0");
        assertThat(bounds(stored, "small")).isEqualTo("-1.50 to 7.00, nulls 0");
        assertThat(bounds(stored, "large")).isEqualTo("2.00 to 2.00, nulls 1");
        assertThat(bounds(stored, "wide")).isEqualTo("-3.00 to 3.00, nulls 0");
        assertThat(bounds(stored, "t")).isEqualTo("1000002 to 2000000, nulls 0");
        assertThat(bounds(stored, "s")).isEqualTo("a to abcdefghijklmnoq, nulls 0");
        assertThat(bounds(stored, "x")).isEqualTo("null to null, nulls 0");
        assertThat(stored.currentSnapshot().summary())
                .containsEntry("taruca.load-id", "A")
                .containsEntry("taruca.input-sha256", Hashes.of(content));
    }

    @Test
    void theTablesOwnPropertiesDecideWhichBoundsAreKept() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        table.load("p,v\na,1\n").succeeded();
        stored(table)
                .updateProperties()
                .set("write.metadata.metrics.column.v", "counts")
                .commit();

        table.load("p,v\na,2\n").succeeded();

        assertThat(onlyFile(stored(table)).lowerBounds()).isNullOrEmpty();
    }

    @Test
    void sideTablesAreIcebergTablesThatFollowANewAttemptAndAnUndo() throws IOException {
        Warehouse table = table(Warehouse.merging("v string", "n int"))
                .set("column.v.traceOldValue", true)
                .set("column.n.onViolation", "warn");
        table.load("A", "p,v,n\n1,old,1\n").succeeded();
        table.load("B", "p,v,n\n1,wrong,first\n").succeeded();
        table.load("B", "p,v,n\n1,new,second\n").succeeded();

        assertThat(table.rows(TableRole.QUALITY)).singleElement().asString().contains("second");
        assertThat(table.rows(TableRole.OLD_VALUES)).singleElement().asString().startsWith("v|1|old|new|");
        table.step(StepName.UNDO, "B");
        assertThat(table.mergedRows()).containsExactly("1|old|1");
        assertThat(table.rows(TableRole.QUALITY)).isEmpty();
        assertThat(table.rows(TableRole.OLD_VALUES)).isEmpty();
    }

    @Test
    void rowsThatAnUndoBroughtBackOutlastAnotherToolsExpiryOfEverySnapshot() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        table.load("A", "p,v\na,old\n").succeeded();
        table.load("B", "p,v\na,new\n").succeeded();
        table.step(StepName.UNDO, "B");

        stored(table).expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        assertThat(table.rows()).containsExactly("a|old");
        assertThat(table.run("load", "--json", "--load-id", "A", dir.resolve("A.csv"))
                        .status())
                .isEqualTo("skipped");
    }

    @Test
    void anUndoWhoseFilesAnotherToolHasExpiredIsRefused() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        table.load("A", "p,v\na,old\n").succeeded();
        table.load("B", "p,v\na,new\n").succeeded();
        table.load("p,v\nb,later\n").succeeded();
        stored(table).expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();

        table.run("undo", "--load-id", "B").failedWith(ErrorCode.UNDO_EXPIRED);

        assertThat(table.rows()).containsExactly("a|new", "b|later");
    }

    @Test
    void expirySparesTagsBranchesAndWhatTheTablesOwnRetentionKeeps() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        List<Long> snapshots = new ArrayList<>();
        for (String value : List.of("branched", "expired", "tagged", "current")) {
            table.load("p,v\na," + value + "\n").succeeded();
            snapshots.add(stored(table).currentSnapshot().snapshotId());
        }
        stored(table)
                .manageSnapshots()
                .createBranch("audit", snapshots.get(0))
                .createTag("closed", snapshots.get(2))
                .commit();
        stored(table)
                .updateProperties()
                .set(
                        "history.expire.max-snapshot-age-ms",
                        "" + Duration.ofDays(60).toMillis())
                .commit();

        expireAfter(table, Duration.ofDays(30));
        assertThat(stored(table).snapshots()).hasSize(4);

        stored(table)
                .updateProperties()
                .remove("history.expire.max-snapshot-age-ms")
                .commit();
        expireAfter(table, Duration.ofDays(30));
        assertThat(stored(table).snapshots())
                .map(Snapshot::snapshotId)
                .containsExactly(snapshots.get(0), snapshots.get(2), snapshots.get(3));
        assertThat(table.files().keySet())
                .filteredOn(path -> path.endsWith(".parquet"))
                .hasSize(3);
        assertThat(table.files().keySet())
                .filteredOn(path -> path.contains("snap-"))
                .hasSize(3);
    }

    @Test
    void nothingIsDeletedFromATableThatSharesItsFiles() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        table.load("p,v\na,old\n").succeeded();
        stored(table).updateProperties().set("gc.enabled", "false").commit();
        table.load("p,v\na,new\n").succeeded();

        expireAfter(table, Duration.ofDays(30));

        assertThat(table.files().keySet())
                .filteredOn(path -> path.endsWith(".parquet"))
                .hasSize(2);
    }

    @Test
    void anErasureNamesTheTagThatStillHasTheRows() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        table.load("p,v\na,secret\na,other\n").succeeded();
        stored(table)
                .manageSnapshots()
                .createTag("closed", stored(table).currentSnapshot().snapshotId())
                .commit();

        assertThat(table.run("delete", "--erase", "--where", "v = 'secret'").failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains("tag closed", "not erased");
        stored(table).manageSnapshots().removeTag("closed").commit();

        assertThat(table.run("delete", "--erase", "--json", "--where", "v = 'secret'")
                        .status())
                .isEqualTo("erased");
        assertThat(table.files().keySet())
                .filteredOn(path -> path.endsWith(".parquet"))
                .hasSize(1);
    }

    @Test
    void aMergeFindsColumnsByTheirIdsAfterAnotherToolHasRenamedReplacedAndWidenedThem() throws IOException {
        Warehouse table = table(Warehouse.merging("was string", "replaced string", "x float"));
        table.load("p,was,replaced,x\n1,kept,dropped,0.1\n2,a,b,1\n").succeeded();
        stored(table)
                .updateSchema()
                .renameColumn("was", "Now")
                .updateColumn("x", Types.DoubleType.get())
                .deleteColumn("replaced")
                .commit();
        stored(table)
                .updateSchema()
                .addColumn("replaced", Types.StringType.get())
                .moveAfter("replaced", "Now")
                .commit();
        table.location().child("_taruca").delete();

        table.define(Warehouse.merging("now string", "replaced string", "x double"))
                .load("p,now,replaced,x\n2,c,d,2\n")
                .succeeded();

        assertThat(table.mergedRows()).containsExactly("1|kept|NULL|" + (double) 0.1f, "2|c|d|2.0");
    }

    @Test
    void filesWhoseIdsAnotherToolHasGivenAwaySinceValidationAreNotCommitted() throws IOException {
        Warehouse table = table(Warehouse.appending("v string"));
        table.load("p,v\na,1\n").succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", "p,v\nb,2\n"));
        stored(table).updateSchema().deleteColumn("v").commit();
        stored(table).updateSchema().addColumn("v", Types.StringType.get()).commit();

        table.run("write", "--load-id", "B").failedWith(ErrorCode.DEFINITION_CHANGED);
        table.step(StepName.LOAD, "B", dir.resolve("b.csv"));

        assertThat(table.rows()).containsExactly("a|NULL", "b|2");
    }

    @Test
    void aKeyThatAnotherWriterAppendsBetweenTheDropAndTheWriteIsNotAppendedAgain() throws IOException {
        Warehouse table = table(Warehouse.appending("k string")).set("column.k.primaryKey", true);
        table.load("p,k\na,1\n").succeeded();
        table.step(StepName.VALIDATE_PARTITIONS, "B", table.file("b.csv", "p,k\na,2\n"));
        table.step(StepName.DROP_PARTITIONS, "B");
        IcebergRows.appendTheirs(stored(table), "a", "2");

        table.run("write", "--load-id", "B").failedWith(ErrorCode.KEY_DUPLICATE);

        assertThat(table.rows()).containsExactly("a|1", "a|2");
    }

    @Test
    void aColumnMayBeAddedAndThoseOfUndoneLoadsDefinedAnew() throws IOException {
        Warehouse table = table(Warehouse.replacing("v int"));
        table.load("A", "p,v\na,1\n").succeeded();
        table.step(StepName.UNDO, "A");
        table.define(Warehouse.replacing("v string")).load("p,v\na,x\n").succeeded();
        table.define(Warehouse.replacing("v string", "w int"))
                .load("p,v,w\nb,y,2\n")
                .succeeded();

        assertThat(table.rows()).containsExactly("a|x|NULL", "b|y|2");
    }

    @Test
    void aFolderIsNotTakenForANewTableWhileItHoldsAnotherKind() throws IOException {
        Warehouse table = table(Warehouse.merging("v string"));
        table.load("p,v\na,1\n").succeeded();
        table.location().child("_taruca").delete();
        assertThat(table.set("format", "parquet").load("p,v\na,2\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("stored as iceberg");

        table.set("name", "plain").load("p,v\na,1\n").succeeded();
        table.location().child("_taruca").delete();
        assertThat(table.set("format", "iceberg").load("p,v\na,2\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("is no Iceberg table");
    }

    @Test
    void aTableThatALoadWouldHarmIsRefusedWithTheReason() throws IOException {
        Warehouse table = table(Warehouse.replacing("v string"));
        Schema columns = new Schema(
                Types.NestedField.optional(1, "p", Types.StringType.get()),
                Types.NestedField.required(2, "v", Types.StringType.get()));
        new HadoopTables(new Configuration())
                .create(
                        columns,
                        PartitionSpec.builderFor(columns).bucket("p", 4).build(),
                        table.location().path());
        IcebergRows.appendTheirs(stored(table), "b", "theirs");
        assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains("bucket[4]");

        stored(table).updateSpec().removeField("p_bucket").addField("p").commit();
        table.followAdvice(table.load("p,v\na,1\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE), "column.v.nullable");
        assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.TABLE_UNSUPPORTED))
                .contains("before its partitioning was changed");

        stored(table).newDelete().deleteFile(onlyFile(stored(table))).commit();
        table.load("p,v\na,1\n").succeeded();
        assertThat(table.rows()).containsExactly("a|1");
    }

    @ParameterizedTest
    @CsvSource({
        "iceberg.type, glue, 'hive, rest, hadoop'",
        "iceberg.type, rest, iceberg.uri",
        "iceberg.type, hive, thrift://",
        "iceberg.uri, http://127.0.0.1:1, has no server"
    })
    void aCatalogThatCannotBeMeantIsRefused(String key, String value, String reason) throws IOException {
        assertThat(table(Warehouse.replacing("v string"))
                        .set(key, value)
                        .load("p,v\na,1\n")
                        .failedWith(ErrorCode.CONFIG_INVALID))
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "parquet, Only an Iceberg table",
        "delta, Only an Iceberg table",
        "iceberg, Set iceberg.type to rest or hive"
    })
    void onlyATableWithACatalogServerMayLieOnS3(String format, String advice) throws IOException {
        Warehouse table =
                table(Warehouse.replacing("v string")).set("format", format).set("warehouse", "s3a://bucket/w");

        assertThat(table.load("p,v\na,1\n").failedWith(ErrorCode.LOCATION_UNSUPPORTED))
                .contains(advice);
    }

    @Test
    void aCatalogsLoginCountsAsASecret() {
        assertThat(List.of(
                        "iceberg.credential",
                        "prod.iceberg.token",
                        "iceberg.header.Authorization",
                        "iceberg.s3.secret-access-key",
                        "hadoop.fs.s3a.secret.key"))
                .allMatch(key -> Secrets.isSecret(key, "x"));
        assertThat(List.of(
                        "iceberg.uri",
                        "hadoop.fs.s3a.aws.credentials.provider",
                        "hadoop.fs.s3a.security.credential.provider.path"))
                .noneMatch(key -> Secrets.isSecret(key, "x"));
    }
}
