package io.taruca.read;

import static io.taruca.testing.Packed.write;
import static io.taruca.testing.Packed.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.common.ErrorCode;
import io.taruca.journal.StepName;
import io.taruca.step.Context;
import io.taruca.testing.Packed;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.compress.archivers.zip.Zip64Mode;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchivesTest {
    private static final String ROW = "p,v\na,1\n";

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.replacing("v int"));
    }

    private Path archive(Object... entries) throws IOException {
        return write(dir.resolve("in/a.zip"), zip(entries));
    }

    private Path mixed() throws IOException {
        return archive(
                "./a.csv", ROW,
                "sub/", "",
                "sub\\b.csv.gz", Packed.GZIP.of("v;p\n2;b\n"),
                "out/part-0", "",
                "out/_SUCCESS", "",
                "__MACOSX/._a.csv", "x",
                ".DS_Store", "x");
    }

    @Test
    void entriesFollowTheRulesOfAFolderAndEachHasItsOwnHeader() throws IOException {
        table.run("load", mixed().getParent()).succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|2");

        table.run("load", archive("a.csv", ROW, "b.csv.part", ROW)).failedWith(ErrorCode.INPUT_INCOMPLETE);
        assertThat(table.run("load", archive("t/a.csv", ROW, "t/_delta_log/0.json", "{}"))
                        .failedWith(ErrorCode.INPUT_UNSUPPORTED))
                .contains("Delta");
        assertThat(table.run("load", archive("a.csv", ROW, "b.csv", ROW + "a,x\n"))
                        .failedWith(ErrorCode.VALUE_INVALID))
                .contains("a.zip/b.csv line 3");
    }

    @Test
    @Tag("slow")
    void sparksTasksReadEntriesAndEmptyParts() throws IOException {
        table.set("engine", "spark").set("spark.sql.files.maxPartitionBytes", "4");
        write(dir.resolve("in/job/_SUCCESS"));
        write(dir.resolve("in/job/part-0.snappy"), Packed.HADOOP_SNAPPY.of(""));
        write(dir.resolve("in/job/part-1"), "\n".repeat(10));
        table.run("load", mixed().getParent()).succeeded();
        assertThat(table.rows()).containsExactly("a|1", "b|2");

        table.set("input.allowEmpty", true);
        assertThat(table.run("load", "--json", dir.resolve("in/job")).status()).isEqualTo("skipped");
    }

    @Test
    void zip64StoredEntriesAndOldNamesAreRead() throws IOException {
        Path file = dir.resolve("a.zip");
        try (var zip = new ZipArchiveOutputStream(file)) {
            zip.setUseZip64(Zip64Mode.Always);
            zip.setEncoding("IBM437");
            for (int method : new int[] {0, 8}) {
                zip.setMethod(method);
                zip.putArchiveEntry(new ZipArchiveEntry("año" + method + ".csv"));
                zip.write(("v\n" + method).getBytes(UTF_8));
                zip.closeArchiveEntry();
            }
        }
        table.set("column.p.fromFileName", "^a(ñ)o");
        table.define(Warehouse.merging("v int").replace("column.p.primaryKey", "column.v.primaryKey"));
        table.run("load", file).succeeded();
        assertThat(table.mergedRows()).containsExactly("ñ|0", "ñ|8");
    }

    @Test
    void aNameIsTheEntrysAndAPathLeadsThroughTheArchive() throws IOException {
        table.define(Warehouse.replacing("q string", "v int"))
                .set("column.p.fromFileName", "^(\\w+)")
                .set("column.q.fromPath", "/(in/\\w+\\.zip/\\w+)/")
                .run("load", archive("sub/b.csv", "v\n1\n"))
                .succeeded();
        assertThat(table.rows()).containsExactly("b|in/a.zip/sub|1");
    }

    @Test
    void anAppendingTableKnowsEachEntryWhereverItComesAgain() throws IOException {
        table.define(Warehouse.appending("v int"));
        table.run("load", archive("a.csv", ROW)).succeeded();
        table.run("load", archive("a.csv", ROW, "b.csv", "p,v\nb,2\n")).succeeded();
        assertThat(table.run("load", "--json", table.file("a.csv", ROW)).status())
                .isEqualTo("skipped");
        table.run("load", archive("a.csv", ROW + "a,3\n")).failedWith(ErrorCode.INPUT_REPEATED);
        assertThat(table.rows()).containsExactly("a|1", "b|2");
    }

    @Test
    void aLaterStepReadsTheEntriesAgainUnlessTheArchiveHasChanged() throws IOException {
        table.define(Warehouse.merging("v int"));
        table.step(StepName.VALIDATE_PARTITIONS, "A", mixed());
        table.load("p,v\nc,3\n").succeeded();
        table.step(StepName.WRITE, "A");
        assertThat(table.mergedRows()).contains("a|1", "b|2");
        assertThat(table.location().child("_taruca/loads/A.json").readText().lines())
                .satisfiesExactly(
                        forTheFirstRelease -> assertThat(forTheFirstRelease).doesNotContain("archiveEntry"),
                        whole -> assertThat(whole).contains("a.zip/sub/b.csv.gz"));

        table.step(StepName.VALIDATE_PARTITIONS, "B", mixed());
        archive("a.csv", ROW);
        assertThatThrownBy(() -> table.step(StepName.WRITE, "B")).hasMessageStartingWith("INPUT_CHANGED");
    }

    @Test
    void theSameBytesUnderAnotherPathAreAnotherFile() throws IOException {
        table.define(Warehouse.appending("v int")).set("column.p.fromPath", "/(north|south)/");
        table.run("load", table.file("in/north/a.csv", "v\n1\n")).succeeded();
        table.run("load", table.file("in/south/a.csv", "v\n1\n")).succeeded();
        assertThat(table.run("load", "--json", dir.resolve("in")).status()).isEqualTo("skipped");
        assertThat(table.rows()).containsExactly("north|1", "south|1");
    }

    @Test
    void aFolderTellsTwoFilesApartOnlyIfItGivesThemAColumn() throws IOException {
        table.define(Warehouse.appending("v int"));
        table.run("load", table.file("in/p=north/a.csv", "v\n1\n")).succeeded();
        table.run("load", archive("P=south/a.csv", "v\n1\n", "p=x/v=__HIVE_DEFAULT_PARTITION__/b.csv", "p\nb\n"))
                .succeeded();
        table.run("load", table.file("in/p=east/c.csv", ROW)).succeeded();
        assertThat(table.run("load", "--json", table.file("p=west/c.csv", ROW)).status())
                .isEqualTo("skipped");
        assertThat(table.run("load", "--json", dir.resolve("in")).status()).isEqualTo("skipped");
        assertThat(table.rows()).containsExactly("a|1", "b|NULL", "north|1", "south|1");
    }

    @Test
    void aRerunFromAnotherPathIsAChangedInput() throws IOException {
        table.define(Warehouse.replacing("q string")).set("column.q.fromPath", "/(north|south)/");
        table.run("load", "--load-id", "A", table.file("north/a.csv", "p\na\n")).succeeded();
        table.run("load", "--load-id", "A", table.file("south/a.csv", "p\na\n")).succeeded();
        assertThat(table.rows()).containsExactly("a|south");
    }

    @ParameterizedTest
    @CsvSource({
        "p=far/P=a%2Fb%3D/x, a.csv, a/b=",
        "p=far/x.zip, p=near/a.csv, near",
        "p=far/p=name.zip, p=name.csv, far",
        "p=__HIVE_DEFAULT_PARTITION__, a.csv, null",
        "pp=x, a.csv, none"
    })
    void theNearestFolderOfAColumnsNameGivesItsValue(String outer, String inner, String value) throws IOException {
        Path input = outer.endsWith(".zip")
                ? write(dir.resolve(outer), zip(inner, ROW))
                : write(dir.resolve(outer).resolve(inner), ROW);
        try (Context context = new Context(table.request("A").build())) {
            InputFile file = InputSearch.find(
                            List.of(context.services().fileSystems().locate(input.toString())), null, message -> {})
                    .get(0);
            assertThat(file.folderValue(context.definition().columns().get(0))
                            .map(found -> String.valueOf(found.text()))
                            .orElse("none"))
                    .isEqualTo(value);
            assertThat(file.givenValues(context.definition()).containsKey("p")).isEqualTo(!value.equals("none"));
        }
    }
}
