package io.taruca.maintain;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.config.CatalogKind;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.Row;
import io.taruca.data.TableRole;
import io.taruca.data.Widening;
import io.taruca.definition.Column;
import io.taruca.journal.StepName;
import io.taruca.parse.BadValue;
import io.taruca.parse.ValueParser;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AlterTest {
    private static final String BEFORE =
            Warehouse.appending("gone string", "n int", "d decimal(5,2)", "f float", "old string");
    private static final String AFTER =
            Warehouse.appending("n bigint", "d decimal(22,4)", "f double", "fresh string", "added date")
                    + "column.fresh.renamedFrom = old\n";
    private static final List<String> OLD_ROWS = List.of("a|g|2147483647|-999.99|0.1|x", "b|g|NULL|NULL|NULL|y");
    private static final List<String> NEW_ROWS =
            List.of("a|2147483647|-999.9900|0.1|x|NULL", "b|NULL|NULL|NULL|y|NULL");
    private static final String WIDE = "p,n,d,f,fresh,added\na,2147483648,1.2345,0.5,z,2020-01-02\n";

    @TempDir
    Path dir;

    private Warehouse loaded(Warehouse table) throws IOException {
        table.load("A", "p,gone,n,d,f,old\na,g,2147483647,-999.99,0.1,x\nb,g,,,,y\n")
                .succeeded();
        return table;
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void columnsAreWidenedRenamedDroppedAndAddedAndAnUndoBringsTheEarlierOnesBack(String format) throws IOException {
        Warehouse table =
                loaded(new Warehouse(dir, BEFORE).set("format", format)).define(AFTER);
        assertThat(table.load(WIDE).failedWith(ErrorCode.SCHEMA_INCOMPATIBLE)).contains("taruca alter");
        assertThat(table.run("alter").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE)).contains("--drop gone");
        assertThat(table.run("alter", "--plan").succeeded().out())
                .contains(
                        "gone is dropped",
                        "n is widened from int to bigint",
                        "old is renamed to fresh",
                        "added is added");
        assertThat(Tables.rows(table)).isEqualTo(OLD_ROWS);

        assertThat(table.run("alter", "--drop", "gone", "--json", "--load-id", "X")
                        .status())
                .isEqualTo("altered");
        assertThat(Tables.rows(table)).isEqualTo(NEW_ROWS);
        assertThat(table.run("alter", "--drop", "gone", "--json").status()).isEqualTo("skipped");
        table.load("B", WIDE).succeeded();
        table.run("undo", "--load-id", "A").failedWith(ErrorCode.UNDO_BLOCKED);
        table.run("undo", "--load-id", "X").failedWith(ErrorCode.UNDO_BLOCKED);

        table.step(StepName.UNDO, "B");
        table.step(StepName.UNDO, "X");
        assertThat(Tables.rows(table)).isEqualTo(OLD_ROWS);
        table.load(WIDE).failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
        table.define(BEFORE).load("p,gone,n,d,f,old\nc,g,1,1,1,z\n").succeeded();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "column.n.type; smallint; n is stored as int",
                "column.n.type; string; n is stored as int",
                "column.d.type; decimal(5,3); d is stored as decimal(5,2)",
                "column.p.type; int; p is stored as string",
                "columns; p, n, gone, d, f, old; 'gone string'",
                "format; orc; the format"
            })
    void anyOtherChangeIsRefusedAndALoadDoesNotAdviseAnAlter(String key, String value, String named)
            throws IOException {
        Warehouse table = loaded(new Warehouse(dir, BEFORE)).set(key, value);
        assertThat(table.run("alter").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE)).contains(named);
        assertThat(table.load("p\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE)).doesNotContain("taruca alter");
    }

    @Test
    void aRenameThatCanMeanTwoThingsOrNamesNoColumnIsRefused() throws IOException {
        Warehouse table = loaded(new Warehouse(dir, BEFORE));
        assertThat(table.define(BEFORE + "column.gone.renamedFrom = old\ncolumn.old.renamedFrom = gone\n")
                        .run("alter")
                        .failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("it is open whether");
        assertThat(table.define(AFTER.replace("= old", "= odl")).run("alter").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("names odl");
        assertThat(table.define(AFTER.replace("column.p.", "column.q.").replace("= p,", "= q,")
                                + "column.q.renamedFrom = p\n")
                        .run("alter", "--drop", "gone")
                        .failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("the partitioning");
    }

    @ParameterizedTest
    @ValueSource(strings = {"orc", "delta"})
    void theOldValuesFollowTheKeyAndTheirColumn(String format) throws IOException {
        Warehouse table = new Warehouse(
                        dir, Warehouse.merging("v string") + "column.p.type = int\ncolumn.v.traceOldValue = true\n")
                .set("format", format);
        table.load("p,v\n1,a\n").succeeded();
        table.load("p,v\n1,b\n").succeeded();
        table.define("""
                database = db
                name = t
                type = master
                columns = id, w
                column.id.type = bigint
                column.id.primaryKey = true
                column.id.renamedFrom = p
                column.w.renamedFrom = v
                column.w.traceOldValue = true
                """);
        table.run("alter", "--load-id", "X").succeeded();
        assertThat(table.load("B", "id,w\n1,c\n").json().get("rowsUpdated").asInt())
                .isEqualTo(1);
        assertThat(Tables.rows(table, TableRole.OLD_VALUES)).containsExactly("1|a|b|w", "1|b|c|w");
        table.step(StepName.UNDO, "B");
        table.step(StepName.UNDO, "X");
        assertThat(Tables.rows(table, TableRole.OLD_VALUES)).containsExactly("1|a|b|v");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "delta", "iceberg"})
    void anUndoIsRefusedOnceAnotherWriterHasUsedTheNewColumns(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("n int")).set("format", format);
        table.load("p,n\nb,1\n").succeeded();
        table.define(Warehouse.appending("n bigint"))
                .run("alter", "--load-id", "X")
                .succeeded();
        Tables.addFile(table, "theirs", "n bigint", "3000000000");
        table.run("undo", "--load-id", "X").failedWith(ErrorCode.UNDO_BLOCKED);
    }

    @Test
    void everyWiderNumberTypeHoldsTheExtremesOfTheNarrowerOne() throws BadValue {
        Map<String, String> least = Map.of(
                "tinyint",
                "-128",
                "smallint",
                "-32768",
                "int",
                "-2147483648",
                "bigint",
                "-9223372036854775808",
                "decimal(3,0)",
                "-999",
                "decimal(9,0)",
                "-999999999",
                "decimal(12,2)",
                "-9999999999.99",
                "decimal(19,0)",
                "-9999999999999999999",
                "float",
                "-0.1234567",
                "double",
                "-0.123456789012345");
        int allowed = 0;
        for (Map.Entry<String, String> from : least.entrySet()) {
            for (String name : least.keySet()) {
                ColumnType to = ColumnType.parse(name);
                if (Widening.allows(ColumnType.parse(from.getKey()), to)) {
                    Row row = ValueParser.parseStated(Column.plain(Field.of("c", to)), ZoneOffset.UTC, from.getValue());
                    assertThat(new BigDecimal(row.text(0, to, ZoneOffset.UTC))).isEqualByComparingTo(from.getValue());
                    allowed++;
                }
            }
        }
        assertThat(allowed).isEqualTo(35);
    }

    @Test
    @Tag("slow")
    void sparksCatalogFollowsEachCommandAndKeepsItsEntries() throws IOException {
        List<Warehouse> tables = new ArrayList<>();
        List<String> formats =
                Tables.RELEASE ? List.of("parquet", "orc", "avro", "delta", "iceberg") : List.of("parquet");
        for (String format : formats) {
            Warehouse table =
                    loaded(new Warehouse(dir, BEFORE).set("format", format).set("name", format + "_t"));
            table.load("B", "p,gone,n,d,f,old\na,g,1,1,1,z\nc,g,1,1,1,z\n").succeeded();
            tables.add(table.set("Using_SPARK.active", true));
        }
        String all = formats.stream()
                .map(format -> "SELECT * FROM (SELECT p, COLUMNS FROM db." + format + "_t)")
                .collect(joining(" UNION ALL "));
        for (Warehouse table : tables) {
            table.run("compact").succeeded();
            table.run("delete", "--where", "old = 'z'").succeeded();
            table.define(AFTER).run("alter", "--drop", "gone", "--load-id", "X").succeeded();
        }
        Warehouse first = tables.get(0);
        assertThat(first.query(CatalogKind.SPARK, all.replace("COLUMNS", "n, d, f, fresh, added")))
                .containsExactlyInAnyOrderElementsOf(
                        formats.stream().flatMap(format -> NEW_ROWS.stream()).toList());
        assertThat(first.query(CatalogKind.SPARK, "SHOW PARTITIONS db.parquet_t"))
                .containsExactly("p=a", "p=b");
        first.query(CatalogKind.SPARK, "ALTER TABLE db.parquet_t SET TBLPROPERTIES ('theirs' = 'kept')");
        for (Warehouse table : tables) {
            table.step(StepName.UNDO, "X");
        }
        assertThat(first.query(CatalogKind.SPARK, all.replace("COLUMNS", "gone, n, d, f, old")))
                .containsExactlyInAnyOrderElementsOf(
                        formats.stream().flatMap(format -> OLD_ROWS.stream()).toList());
        assertThat(first.query(CatalogKind.SPARK, "SHOW TBLPROPERTIES db.parquet_t"))
                .contains("theirs|kept");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
        parquet # int # 1 # 2147483648 # VALUE_OUT_OF_RANGE
        orc # decimal(3,1) # 1.50 # 1.25 # VALUE_TOO_PRECISE
        delta # decimal(3,1) # 1.5 # 1234.5 # VALUE_OUT_OF_RANGE
        avro # varchar(2) # ab # abc # VALUE_OUT_OF_RANGE
        orc # char(2) # a # abc # VALUE_OUT_OF_RANGE
        delta # char(2) # a # abc # VALUE_OUT_OF_RANGE
        """)
    void anOverflowsAdviceLeadsToAlter(String format, String type, String stored, String large, ErrorCode code)
            throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.appending("v " + type)).set("format", format);
        table.load("A", "p,v\na," + stored + "\n").succeeded();
        String input = "p,v\nb," + large + "\n";
        String error = table.load("B", input).failedWith(code);
        assertThat(error).contains("taruca alter");
        table.followAdvice(error, "column.v.type").run("alter").succeeded();
        table.load("B", input).succeeded();
        assertThat(Tables.rows(table)).map(String::trim).containsExactly("a|" + stored, "b|" + large);
    }

    @Test
    void aTableWithVersionsKeepsThemAll() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v int")).set("mode", "scd2");
        table.run("load", "--day", "2024-01-01", table.file("a.csv", "p,v\na,1\n"))
                .succeeded();
        table.run("load", "--day", "2024-01-02", table.file("b.csv", "p,v\na,2\n"))
                .succeeded();
        List<String> before = Tables.rows(table);
        table.set("column.v.type", "bigint").run("alter").succeeded();
        assertThat(Tables.rows(table)).hasSize(2).isEqualTo(before);
        table.set("mode", "upsert").run("alter").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
    }

    @Test
    void aMasterTableCanBeginToKeepVersions() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("v int"));
        table.load("p,v\na,1\n").succeeded();
        assertThat(table.set("mode", "scd2").load("p,v\na,2\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains("taruca alter");
        table.run("alter").succeeded();
        table.run("load", "--day", "2024-01-02", table.file("b.csv", "p,v\na,2\n"))
                .succeeded();
        assertThat(Tables.rows(table)).containsExactly("a|1|NULL|2024-01-02 00:00:00", "a|2|2024-01-02 00:00:00|NULL");
    }
}
