package io.taruca.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** The tables that the first release wrote. The script {@code make} beside their archive says how. */
public final class Golden {
    public static final String THIRD = "p,k,v,t\nc,3,5.50,\nd,4,6.50,\n";

    private final Path dir;

    public Golden(Path dir) throws IOException {
        this.dir = dir;
        try (var archive = new TarArchiveInputStream(
                new GZIPInputStream(Golden.class.getResourceAsStream("/golden/format-1.tar.gz")))) {
            for (var entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                if (entry.isDirectory()) {
                    Files.createDirectories(dir.resolve(entry.getName()));
                } else {
                    Files.copy(archive, dir.resolve(entry.getName()));
                }
            }
        }
    }

    public Warehouse table(String name) throws IOException {
        return new Warehouse(dir, Files.readString(dir.resolve(name + ".properties"))).set("warehouse", "file:" + dir);
    }
}
