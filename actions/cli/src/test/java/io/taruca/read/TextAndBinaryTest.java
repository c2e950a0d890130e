package io.taruca.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.data.TableRole;
import io.taruca.testing.DeltaRows;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loads of varchar, char and binary columns. */
class TextAndBinaryTest {
    @TempDir
    Path dir;

    private Warehouse table(String... columns) {
        return new Warehouse(dir, Warehouse.replacing(columns));
    }

    @ParameterizedTest
    @CsvSource({
        "v, varchar(0), n up to 65535",
        "v, varchar(65536), n up to 65535",
        "v, char(256), n up to 255",
        "v, char, n up to 255",
        "p, binary, cannot be binary on a partition column"
    })
    void aTypeThatHiveCannotHoldIsRefusedInTheDefinition(String column, String type, String reason) throws IOException {
        assertThat(table("v string")
                        .set("column." + column + ".type", type)
                        .load("p,v\na,1\n")
                        .failedWith(ErrorCode.CONFIG_INVALID))
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource({
        "varchar(2), ñ😀x, column.v.type, ñ😀x",
        "char(2), 'abc  ', column.v.type, abc",
        "varchar(2), 'ab ', input.trim, ab",
        "binary, 00ff10, column.v.expression, AP8Q"
    })
    void theAdviceOnAValueThatDoesNotFitLoadsIt(String type, String field, String key, String stored)
            throws IOException {
        Warehouse table = table("v " + type);
        String input = "p,v\na," + field + "\n";
        String error = table.load(input)
                .failedWith(type.equals("binary") ? ErrorCode.VALUE_INVALID : ErrorCode.VALUE_OUT_OF_RANGE);
        assertThat(error).contains("line 2");
        table.followAdvice(error, key).load(input).succeeded();
        assertThat(table.rows()).containsExactly("a|" + stored);
    }

    @Test
    void aLongValueIsOnlyItsRowsViolation() throws IOException {
        Warehouse table = table("v varchar(2)", "b binary")
                .set("column.v.onViolation", "exclude")
                .set("column.b.onViolation", "warn")
                .set("column.b.maxLength", 2)
                .set("column.b.default", "AA==")
                .set("maxRejectedRatio", 1);
        table.load("p,v,b\na,ñ😀, AP8= \na,abc,/w==\na,x,\na,y,AP8Q\n").succeeded();
        assertThat(table.rows()).containsExactly("a|x|AA==", "a|y|AP8Q", "a|ñ😀|AP8=");
        assertThat(table.rows(TableRole.QUALITY))
                .satisfiesExactly(
                        row -> assertThat(row).contains("VALUE_OUT_OF_RANGE", "\"b\":\"/w==\""),
                        row -> assertThat(row).contains("is longer than 2 bytes"));
    }

    @Test
    void aCharPartitionIsOneFolderWhateverItsPadding() throws IOException {
        Warehouse table = table("v int").set("column.p.type", "char(3)");
        assertThat(table.load("p,v\na,1\na     ,2\nabc,3\n").succeeded().err()).contains("Filter with rtrim(p)");
        assertThat(table.load("B", "p,v\na ,4\n").effects()).containsExactly("replaced p=a  ");
        assertThat(table.rows()).containsExactly("a  |4", "abc|3");
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.rows()).containsExactlyInAnyOrder("a  |1", "a  |2", "abc|3");
        table.load("p,v\n  ,5\n").failedWith(ErrorCode.PARTITION_VALUE_INVALID);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "iceberg"})
    void aMergeMatchesCharsWithoutTheirPaddingAndBinariesByTheirBytes(String format) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.merging("k binary", "c char(3)", "v varchar(3)", "b binary"))
                .set("format", format)
                .set("column.p.type", "char(2)")
                .set("column.k.primaryKey", true)
                .set("column.b.traceOldValue", true);
        String first = "p,k,c,v,b\na,AA==,x,x,/w==\na,AAA=,😀,x,AP8=\nb,gA==,,,\n";
        table.load(first).succeeded();
        JsonNode counts = table.load("B", "p,k,c,v,b\na ,AA==,x  ,x,/w==\na,AAA=,😀,x,AAD/\nb,gA==,, ,\n")
                .json();
        assertThat(counts.get("rowsUnchanged").asInt()).isEqualTo(1);
        assertThat(counts.get("rowsUpdated").asInt()).isEqualTo(2);
        if (format.equals("parquet")) {
            assertThat(table.rows(TableRole.OLD_VALUES))
                    .singleElement()
                    .asString()
                    .startsWith("b|a|AAA=|AP8=|AAD/|");
        }
        table.run("undo", "--load-id", "B").succeeded();
        assertThat(table.load(first).json().get("rowsUnchanged").asInt()).isEqualTo(3);
        table.load("p,k,c,v,b\na,AA==,,,\na ,AA==,,,\n").failedWith(ErrorCode.KEY_DUPLICATE);
    }

    @Test
    void deltaHasTheLengthsInItsLogAndPadsAChar() throws IOException {
        Warehouse table = table("v varchar(3)", "c char(3)", "b binary").set("format", "delta");
        table.load("p,v,c,b\na,x,ñ,/w==\na,y,,\n").succeeded();
        assertThat(DeltaRows.of(table.location())).containsExactly("a|x|ñ  |/w==", "a|y|NULL|NULL");
        var log = DeltaRows.log(table.location()).update();
        assertThat(log.getMetadata().getSchema().toJson()).contains(":\"varchar(3)\"", ":\"char(3)\"", "\"binary\"");
        JsonNode statistics = Json.MAPPER.readTree(log.getAllFiles().get(0).getStats());
        assertThat(statistics.get("maxValues")).hasToString("{\"v\":\"y\"}");
        assertThat(statistics.get("nullCount")).hasToString("{\"v\":0,\"c\":1,\"b\":1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro"})
    void aTypedFilesBytesStayAsTheyAreAndItsTextIsBase64(String format) throws IOException {
        Warehouse source =
                new Warehouse(dir.resolve("source"), Warehouse.replacing("b binary", "s string")).set("format", format);
        source.file("any", "");
        source.load("p,b,s\na,/wA=,/wA=\na,0000,\na,,\n").succeeded();
        Path file = Path.of(
                source.location().path() + source.files().keySet().iterator().next());
        assertThat(Warehouse.unpartitionedDraft(file)).contains("column.b.type = binary");

        Warehouse table =
                table("b binary", "s binary").set("input.format", format).set("column.b.nullValue", "0000");
        table.run("load", file).succeeded();
        assertThat(table.rows()).containsExactly("a|/wA=|/wA=", "a|0000|NULL", "a|NULL|NULL");
    }

    @Test
    void oneFieldGivesBothTextAndBytesButANumberGivesNoBytes() throws IOException {
        Path file = new TypedFiles(dir)
                .parquet(
                        "required int32 p; required binary b;",
                        row -> row.append("p", 1234).append("b", Binary.fromString("QUJD")),
                        row -> row.append("p", 1234).append("b", Binary.EMPTY));
        Warehouse table =
                table("b binary", "s varchar(4)").set("input.format", "parquet").set("column.s.source", "b");
        table.run("load", file).succeeded();
        assertThat(table.rows()).containsExactly("1234|UVVKRA==|QUJD", "1234||");
        assertThat(table.set("column.b.source", "p").run("load", file).failedWith(ErrorCode.VALUE_INVALID))
                .contains("neither bytes nor text");
    }

    @Test
    void expressionsReadAndGiveAllThree() throws IOException {
        Warehouse table = table("c char(4)", "b binary", "v varchar(5)", "d binary", "n char(2)")
                .set("column.v.expression", "concat(c, hex(b))")
                .set("column.d.expression", "concat(b, encode(v, 'UTF-8'))")
                .set("column.n.expression", "length(c)")
                .set("rule.r.check", "c = 'a' OR c = 'abcd'");
        table.load("p,c,b\nx,a  ,/w==\n").succeeded();
        assertThat(table.rows()).containsExactly("x|a|/w==|aFF|/2FGRg==|1");
        table.load("p,c,b\nx,abcd,/w==\n").failedWith(ErrorCode.VALUE_OUT_OF_RANGE);
        table.set("column.d.expression", "1234").load("p,c,b\nx,a,\n").failedWith(ErrorCode.CONFIG_INVALID);
    }

    @ParameterizedTest
    @CsvSource({"parquet, string", "orc, varchar(9)", "avro, varchar(9)"})
    void aStoredValueThatIsTooLongIsNeverCut(String format, String stored) throws IOException {
        Warehouse table = new Warehouse(
                        dir,
                        Warehouse.merging("k varchar(3)", "v varchar(3)")
                                .replace("columns = p, ", "columns = ")
                                .replace("column.p.", "column.k."))
                .set("format", format);
        table.plant("theirs", "k string, v " + stored, "a,1", "b,long");
        table.load("k,v\na,2\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
        table.set("column.v.type", "varchar(9)").load("k,v\na,2\n").succeeded();
    }
}
