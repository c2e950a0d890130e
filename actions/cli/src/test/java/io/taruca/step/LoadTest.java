package io.taruca.step;

import static io.taruca.testing.Warehouse.SALES_HEADER;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.taruca.common.ErrorCode;
import io.taruca.common.Json;
import io.taruca.config.Config;
import io.taruca.config.PropertiesFile;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadTest {
    @TempDir
    Path dir;

    private Warehouse sales;

    @BeforeEach
    void define() throws IOException {
        sales = new Warehouse(dir, Warehouse.sales());
    }

    @Test
    void theExampleReplacesTwoPartitionsCreatesOneAndLeavesFourAlone() throws IOException {
        List<Path> files = Warehouse.salesFiles();
        for (Path file : files.subList(0, 3)) {
            sales.run("load", file).succeeded();
        }
        Map<String, Long> firstDay =
                sales.location().child("periodo=2017-05-01").fileSizes();
        assertThat(sales.run("load", "--json", files.get(3)).effects())
                .containsExactly(
                        "created periodo=2017-05-02/empresa=com02/app=tienda",
                        "replaced periodo=2017-05-02/empresa=com03/app=internet",
                        "replaced periodo=2017-05-02/empresa=com04/app=tienda");
        assertThat(sales.location().child("periodo=2017-05-01").fileSizes())
                .isEqualTo(firstDay)
                .hasSize(4);
        assertThat(sales.rows()).hasSize(7);
        assertThat(sales.rows().stream()
                        .mapToInt(row -> Integer.parseInt(row.substring(row.lastIndexOf('|') + 1)))
                        .sum())
                .isEqualTo(41);
    }

    @Test
    void reloadingACompanyRemovesAppsThatItNoLongerReports() throws IOException {
        sales.load(SALES_HEADER + "20170501|com1|web|a|1\n20170501|com1|shop|b|2\n20170501|com10|shop|c|3\n")
                .succeeded();
        assertThat(sales.load(SALES_HEADER + "20170501|com1|web|d|4\n").effects())
                .containsExactly(
                        "dropped periodo=2017-05-01/empresa=com1/app=shop",
                        "replaced periodo=2017-05-01/empresa=com1/app=web");
        assertThat(sales.rows()).containsExactly("2017-05-01|com10|shop|c|3", "2017-05-01|com1|web|d|4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            20170501|c|a|p|1;20170502|c|a|p|1 # PARTITION_MULTIPLE_VALUES # '2017-05-01' (input.csv line 2) and '2017-05-02' (input.csv line 3)
            20170501|c|a|p|1;20170501|c|a|p|1x # VALUE_INVALID # input.csv line 3: '1x' in column cantidad
            20170501|c|a|p|2147483648 # VALUE_OUT_OF_RANGE # input.csv line 2: '2147483648' in column cantidad
            20170231|c|a|p|1 # DATE_INVALID # input.csv line 2: '20170231' in column periodo
            20170501||a|p|1 # PARTITION_VALUE_INVALID # input.csv line 2: column empresa is null
            20170501|c |a|p|1 # PARTITION_VALUE_INVALID # ends with a space
            20170501|__HIVE_DEFAULT_PARTITION__|a|p|1 # PARTITION_VALUE_INVALID # stands for no value
            "" # INPUT_NO_ROWS # input.csv has no rows
            """)
    void badDataIsRefusedByNameAndChangesNothing(String rows, ErrorCode code, String cause) throws IOException {
        sales.load(SALES_HEADER + "20170501|c|a|old|1\n").succeeded();
        Map<String, Long> before = sales.files();
        Warehouse.Result result = sales.load(SALES_HEADER + rows.replace(';', '\n'));
        List<String> lines = result.failedWith(code).lines().toList();
        assertThat(lines.get(0)).contains(cause);
        assertThat(lines.get(1)).startsWith("Nothing was changed.");
        assertThat(result.out()).contains("\"status\":\"refused\"");
        assertThat(sales.files()).isEqualTo(before);
        assertThat(sales.location().child("_taruca/staging").list()).isEmpty();
    }

    @Test
    void anEmptyFileAMissingFileAndAWrongDayEachHaveTheirOwnError() throws IOException {
        sales.load("").failedWith(ErrorCode.INPUT_EMPTY);
        assertThat(sales.run("load", dir.resolve("absent.txt")).failedWith(ErrorCode.INPUT_NOT_FOUND))
                .contains("absent.txt");
        sales.set("input.nullValue", "NULL")
                .load(SALES_HEADER + "20170501||a|p|1\n")
                .failedWith(ErrorCode.PARTITION_VALUE_INVALID);
        sales.set("column.periodo.expected", "2017-05-02");
        assertThat(sales.load(SALES_HEADER + "20170501|c|a|p|1\n").failedWith(ErrorCode.VALUE_UNEXPECTED))
                .contains("line 2", "expected 2017-05-02");
        assertThat(sales.files()).isEmpty();
        sales.load(SALES_HEADER + "20170502|c|a|p|1\n").succeeded();
    }

    @Test
    void planShowsTheEffectsAndChangesNothing() throws IOException {
        Warehouse.Result plan =
                sales.run("plan", "--json", Warehouse.salesFiles().get(0));
        assertThat(plan.json().get("status").asText()).isEqualTo("planned");
        assertThat(dir.resolve("warehouse")).doesNotExist();
        assertThat(sales.run("load", "--json", Warehouse.salesFiles().get(0)).effects())
                .isEqualTo(plan.effects())
                .hasSize(2);
    }

    @Test
    void historyKeepsWhoLoadedWhatAndWhatWentWrong() throws IOException {
        String good = SALES_HEADER + "20170501|c|a|p|1\n";
        sales.load("good", good).succeeded();
        sales.load("bad", SALES_HEADER + "20170501|c|a|p|x\n");
        List<String> lines =
                sales.run("history", "--json").succeeded().out().lines().toList();
        JsonNode first = Json.MAPPER.readTree(lines.get(0));
        assertThat(first.at("/inputs/0/sha256").asText()).isEqualTo(DigestUtils.sha256Hex(good));
        assertThat(first.get("user").asText()).isEqualTo(System.getProperty("user.name"));
        assertThat(first.get("steps").toString()).contains("\"write\":\"done\"", "\"create-metadata-hive\":\"off\"");
        assertThat(lines.get(1)).contains("\"status\":\"refused\"", "VALUE_INVALID: bad.csv line 2");
        assertThat(sales.run("history").out())
                .containsPattern("good .* loaded .*good.csv")
                .containsPattern("bad .* refused .*validate-partitions: VALUE_INVALID");
    }

    @Test
    void markersAppearOnlyWhenTheLoadIsCompleteAndGoWithItsUndo() throws IOException {
        sales.set("marker", dir.resolve("flags") + "/{periodo}/{empresa}/_SUCCESS");
        Path marker = dir.resolve("flags/2017-05-01/%2E%2E/_SUCCESS");
        sales.run("validate-partitions", "--load-id", "A", sales.file("a.txt", SALES_HEADER + "20170501|..|a|p|1\n"))
                .succeeded();
        sales.set("Using_HIVE.active", true)
                .set("HIVE_Setting", "jdbc:hive2://127.0.0.1:1/")
                .run("write", "--load-id", "A")
                .succeeded();
        assertThat(marker).doesNotExist();
        sales.set("Using_HIVE.active", false)
                .run("create-metadata-hive", "--load-id", "A")
                .succeeded();
        assertThat(marker).hasContent("A");
        sales.run("undo", "--load-id", "A").succeeded();
        assertThat(marker).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"p=01/x.parquet", "P=1/x.parquet", "x.parquet", "p=1/q=2/x.parquet", "other=1/x.parquet"})
    void foreignFoldersThatWouldDoubleRowsAreRefused(String path) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string")).set("column.p.type", "int");
        table.plant(path, "v string", "old");
        table.load("p,v\n1,new\n").failedWith(ErrorCode.TABLE_LAYOUT);
        assertThat(table.files()).containsOnlyKeys("/" + path);
    }

    @Test
    void foreignFilesAreReplacedAndBroughtBackAndTheirNeighboursStay() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string")).set("column.p.type", "int");
        table.plant("p=1/000000_0", "v string", "one");
        table.plant("p=02/000000_0", "v string", "two");
        Map<String, Long> before = table.files();
        table.set("format", "orc").load("p,v\n1,new\n").failedWith(ErrorCode.SCHEMA_INCOMPATIBLE);
        assertThat(table.unset("format").load("A", "p,v\n1,new\n").effects()).containsExactly("replaced p=1");
        assertThat(table.files()).containsKey("/p=02/000000_0").doesNotContainKey("/p=1/000000_0");
        table.run("undo", "--load-id", "A").succeeded();
        assertThat(table.files()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            a int # format=parquet # 'b string' but no longer defined
            a bigint;b string # format=parquet # stored as 'a int' but defined as 'a bigint'
            b string;a int # format=parquet # stored as 'a int' but defined as 'b string'
            a int;b string # format=orc # the format is stored as parquet but defined as orc
            a int;b string # column.p.type=int # the partitioning is stored as [p string] but defined as [p int]
            """)
    void onlyColumnsAddedAtTheEndMayDiffer(String columns, String setting, String difference) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("a int", "b string"));
        table.load("p,a,b\n1,2,3\n").succeeded();
        table.define(Warehouse.replacing(columns.split(";")));
        assertThat(table.run("load", "-D", setting, dir.resolve("input.csv")).failedWith(ErrorCode.SCHEMA_INCOMPATIBLE))
                .contains(difference);
        table.define(Warehouse.replacing("a int", "b string", "c date"))
                .load("p,a,b,c\n2,2,3,20200101\n")
                .succeeded();
        assertThat(table.rows()).containsExactly("1|2|3", "2|2|3|2020-01-01");
    }

    @Test
    void filesRollAtTheTargetSize() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.replacing("v string"))
                .set("targetFileSize", "200KB")
                .set("compression", "none");
        table.load(IntStream.range(0, 30_000)
                        .mapToObj(i -> "a," + new UUID(i, i))
                        .collect(joining("\n", "p,v\n", "")))
                .succeeded();
        assertThat(table.files().values()).hasSizeBetween(5, 9).allMatch(size -> size < 240_000);
        assertThat(table.rows()).hasSize(30_000).doesNotHaveDuplicates();
    }

    @Test
    void whatALoadMakesHasTheTablesPermissions() throws IOException {
        Path table = Files.createDirectories(Path.of(sales.location().path()));
        Files.setPosixFilePermissions(table, PosixFilePermissions.fromString("rwxrwx---"));
        sales.load(SALES_HEADER + "20170501|c|a|p|1\n").succeeded();
        try (Stream<Path> made = Files.walk(table.resolve("periodo=2017-05-01"))) {
            for (Path path : made.toList()) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                        .isEqualTo(Files.isDirectory(path) ? "rwxrwx---" : "rw-rw----");
            }
        }
    }

    @Test
    void anObjectStoreAndAnIdThatIsAPathAreRefused() throws IOException {
        sales.run("load", "--load-id", "../x", "any").failedWith(ErrorCode.USAGE);
        sales.set("warehouse", "s3a://bucket/w").run("load", "any").failedWith(ErrorCode.LOCATION_UNSUPPORTED);
    }

    @Test
    void aSideTableIsClosedWhenItsTableHasBeen() throws IOException {
        Warehouse table = new Warehouse(
                dir, Warehouse.replacing("v string") + "column.v.maxLength = 1\ncolumn.v.onViolation = warn\n");
        table.load("p,v\na,long\n").succeeded();
        Files.setPosixFilePermissions(Path.of(table.location().path()), PosixFilePermissions.fromString("rwx------"));

        table.load("p,v\nb,x\n").succeeded();

        for (String suffix : List.of("_dq", "/p=b")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(
                            Path.of(table.location().path() + suffix))))
                    .isEqualTo("rwx------");
        }
    }

    /** As the manual shows it. */
    @Test
    void aStepCanBeCalledFromJava() throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.sales());
        Config config = new Config(
                PropertiesFile.none(),
                PropertiesFile.parse("ventas", Warehouse.sales()),
                PropertiesFile.of("overrides", Map.of("warehouse", dir + "/warehouse", "Using_SPARK.active", "false")));

        try (Context context = new Context(ImmutableRequest.builder()
                .config(config)
                .addInputs(Warehouse.salesFiles().get(0).toString())
                .log(message -> {})
                .build())) {
            new Load().execute(context);
            assertThat(context.record().counts().rowsWritten()).isEqualTo(2);
        }
        assertThat(table.rows()).hasSize(2);
    }
}
