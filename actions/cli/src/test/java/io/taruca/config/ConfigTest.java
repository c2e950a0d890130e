package io.taruca.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.engine.Host;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    @TempDir
    Path dir;

    private static Config config(String settings, String table, Map<String, String> overrides) throws IOException {
        return new Config(
                PropertiesFile.parse("settings", settings),
                PropertiesFile.parse("table", table),
                PropertiesFile.of("-D", overrides));
    }

    @Test
    void overridesBeatTheTableWhichBeatsTheSettingsAndAnEnvironmentWinsWithinAFile() throws IOException {
        Config config =
                config("""
                environment = experimental
                retention = P1D
                production.retention = P2D
                warehouse = /a
                production.warehouse = /b
                production.engine = spark
                """, "engine = embedded\nforce = false\n", Map.of("environment", "production", "force", "true"));
        config.check();
        assertThat(Stream.of(Key.RETENTION, Key.WAREHOUSE, Key.ENGINE, Key.FORCE, Key.FORMAT)
                        .map(config::text))
                .containsExactly("P2D", "/b", "embedded", "true", "parquet");
    }

    @Test
    void aFileMayHaveAByteOrderMarkCrlfAndTrailingSpacesAndIsTakenLiterally() throws IOException {
        Config config = config("\uFEFFwarehouse = /a,b/${x}  \r\ninput.separator = \\t \r\n", "", Map.of());
        config.check();
        assertThat(config.text(Key.WAREHOUSE)).isEqualTo("/a,b/${x}");
        assertThat(config.text(Key.INPUT_SEPARATOR)).isEqualTo("\t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '"', textBlock = """
            column.app.partition.dropBeforInsert = true # did you mean column.app.partition.dropBeforeInsert?
            column.cantidda.min = 1 # did you mean column.cantidad.min?
            cantidad.type = int # did you mean column.cantidad.type?
            inptu.format = json # did you mean input.format?
            column.CANTIDAD.type = bigint # is set more than once
            include = other.properties # include is not a key
            column.producto.type = varchar # must be string, boolean
            column.producto.partition.position = 5 # positions must run from 1 without gaps
            column.producto.partition.position = 4 # dropBeforeInsert must be stated
            column.app.nullable = true # cannot be true on a partition
            column.cantidad.min = few # is not a valid int
            column.producto.pattern = a\\tb # control character
            column.producto.traceOldValue = true # only to master and reference
            retention = 7 days # must be an ISO duration
            Using_HIVE.active = yes # must be true or false
            Using_HIVE.active = true # needs HIVE_Setting
            marker = /flags/{producto} # no partition column
            """)
    void aWrongKeyIsNamedWithItsCure(String line, String message) throws IOException {
        Warehouse table = new Warehouse(dir, Warehouse.sales() + line);
        assertThat(table.run("load", "any").failedWith(ErrorCode.CONFIG_INVALID))
                .contains(message);
    }

    @Test
    void allErrorsAreReportedTogetherAndNoneShowsAPassword() throws IOException {
        Warehouse table = new Warehouse(
                dir,
                Warehouse.sales() + "fromat = orc\nmode = sometimes\nHIVE_Setting = jdbc:hive2://h/;password=s3cret\n");
        assertThat(table.run("load", "any").failedWith(ErrorCode.CONFIG_INVALID))
                .contains("fromat", "sometimes", "holds a password")
                .doesNotContain("s3cret");
    }

    private Warehouse tableOf(Format format) {
        String keyed = "database=db\nname=t\ntype=transaction\ncolumns=k,v\ncolumn.k.primaryKey=true\n";
        return new Warehouse(dir, format.traits().writesRowsByKey() ? keyed : Warehouse.replacing("v string"))
                .unset("Using_SPARK.active")
                .set("format", format.upperCase())
                .set("HIVE_Setting", "jdbc:hive2://127.0.0.1:1/");
    }

    private static List<CatalogKind> registered(Warehouse table) throws IOException {
        try (Context context = new Context(table.request("any").build())) {
            return Stream.of(CatalogKind.values())
                    .filter(context.definition()::registers)
                    .toList();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "orc", "avro", "delta", "hbase"})
    void fileFormatsGoToSparkAndHBaseToHiveUnlessAFlagSaysOtherwise(Format format) throws IOException {
        Warehouse table = tableOf(format);
        assertThat(registered(table))
                .containsExactly(format.traits().writesRowsByKey() ? CatalogKind.HIVE : CatalogKind.SPARK);
        table.set("Using_HIVE.active", true);
        assertThat(registered(table)).hasSize(format.traits().writesRowsByKey() ? 1 : 2);
        table.set(format.upperCase() + "_createExternalTableUsingHive", false);
        assertThat(registered(table)).doesNotContain(CatalogKind.HIVE);
        assertThat(registered(table.set("createExternalTable", false))).isEmpty();
    }

    @Test
    void askingSparkForAnHBaseTableIsExplained() throws IOException {
        assertThat(tableOf(Format.of("hbase"))
                        .set("Using_SPARK.activeForHBASE", true)
                        .run("load", "any")
                        .failedWith(ErrorCode.CONFIG_INVALID))
                .contains("cannot create an HBase table");
    }

    @Test
    void aLauncherRefusesACatalogThatWouldVanishWithIt() {
        assertThatThrownBy(() -> Warehouse.execute(
                        StepName.LOAD,
                        tableOf(Format.PARQUET).request("A").host(Host.launcher(Collections.emptyMap()))))
                .hasMessageContaining("would vanish");
    }
}
