package io.taruca.bench;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;

/** Plain CSV in one compressed file. */
final class Packed {
    private Packed() {}

    private interface Codec {
        OutputStream compress(OutputStream file) throws IOException;
    }

    static Export zstd(FormRows rows) {
        return new Export(
                writer(rows, "part0.csv.zst", ZstdOutputStream::new),
                "",
                (input, out) -> Command.duck("load", rows.data(), input, out));
    }

    static Export zip(FormRows rows) {
        return new Export(
                writer(rows, "part0.zip", file -> {
                    ZipOutputStream zip = new ZipOutputStream(file);
                    zip.putNextEntry(new ZipEntry("part0.csv"));
                    return zip;
                }),
                "",
                (input, out) -> Command.duck("unzip", rows.data(), input.resolve("part0.zip"), out));
    }

    /** By one of Hadoop's codecs, whose name is also the file's extension. */
    static Export hadoop(FormRows rows, String codec) {
        return new Export(
                writer(
                        rows,
                        "part0.csv." + codec,
                        file -> new CompressionCodecFactory(new Configuration())
                                .getCodecByName(codec)
                                .createOutputStream(file)),
                "",
                (input, out) -> Command.spark("overwrite", "parquet", rows.data(), input, out));
    }

    private static Export.Writer writer(FormRows rows, String name, Codec codec) {
        return folder -> Delimited.CSV.write(
                rows, codec.compress(new BufferedOutputStream(Files.newOutputStream(folder.resolve(name)), 1 << 16)));
    }
}
