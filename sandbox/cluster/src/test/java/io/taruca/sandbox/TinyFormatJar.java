package io.taruca.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/** Builds the table format {@code tiny}, Parquet under another name. It is kept as text so that no other test has it. */
final class TinyFormatJar {
    private static final String SOURCE = """
            package example;

            import io.taruca.config.CatalogKind;
            import io.taruca.config.Format;
            import io.taruca.data.TableSchema;
            import io.taruca.fileformat.FileFormat;
            import io.taruca.table.FolderFormat;
            import io.taruca.table.Registration;
            import io.taruca.table.TableHandle;

            public final class TinyFormat extends FolderFormat {
                @Override
                public Format name() {
                    return Format.of("tiny");
                }

                @Override
                public FileFormat files() {
                    return new FolderFormat.Parquet().files();
                }

                @Override
                public Registration registration(CatalogKind catalog, TableSchema schema, TableHandle handle) {
                    return new FolderFormat.Parquet().registration(catalog, schema, handle);
                }
            }
            """;

    private TinyFormatJar() {}

    static void build(Path workFolder, Path jar) throws IOException {
        Path source = Files.writeString(workFolder.resolve("TinyFormat.java"), SOURCE);
        Path classes = workFolder.resolve("classes");
        Path services = Files.createDirectories(classes.resolve("META-INF/services"));
        Files.writeString(services.resolve("io.taruca.config.FormatTraits"), "example.TinyFormat\n");
        String classPath = System.getProperty("java.class.path");
        run("javac", "-proc:none", "-cp", classPath, "-d", classes.toString(), source.toString());
        run("jar", "cf", jar.toString(), "-C", classes.toString(), ".");
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .as(tool)
                .isZero();
    }
}
