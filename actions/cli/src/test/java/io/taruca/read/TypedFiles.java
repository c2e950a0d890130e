package io.taruca.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.taruca.common.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.BsonType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Makes Parquet, ORC and Avro files, also such as the libraries here cannot write. */
record TypedFiles(Path dir) {
    private Path fresh() {
        return dir.resolve(UUID.randomUUID().toString());
    }

    /** Without Hadoop's own checksums, as a delivered file is. */
    private static Path delivered(Path file) throws IOException {
        Files.delete(file.resolveSibling("." + file.getFileName() + ".crc"));
        return file;
    }

    @SafeVarargs
    final Path parquet(String fields, Consumer<Group>... rows) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        Path file = fresh();
        try (ParquetWriter<Group> out = ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
                .withType(schema)
                .withDictionaryEncoding(false)
                .withPageWriteChecksumEnabled(false)
                .build()) {
            for (Consumer<Group> values : rows) {
                Group row = new SimpleGroup(schema);
                values.accept(row);
                out.write(row);
            }
        }
        return delivered(file);
    }

    /** {@code bytes} changes the footer as it is stored, with a character for each byte. */
    static Path withFooter(Path parquet, Consumer<FileMetaData> change, UnaryOperator<String> bytes)
            throws IOException {
        byte[] all = Files.readAllBytes(parquet);
        int start = all.length - 8 - Bytes.reader(all).getInt(all.length - 8);
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(all, start, all.length - start));
        change.accept(footer);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        Util.writeFileMetaData(footer, stored);
        byte[] changed = bytes.apply(stored.toString(ISO_8859_1)).getBytes(ISO_8859_1);
        return Files.write(
                parquet,
                Bytes.reader(new byte[start + changed.length + 8])
                        .put(all, 0, start)
                        .put(changed)
                        .putInt(changed.length)
                        .put(all, all.length - 4, 4)
                        .array());
    }

    /** Gives the schema's element at {@code place} a logical type by its number in parquet.thrift. */
    static Path withNewerType(Path parquet, int place, int number) throws IOException {
        return withFooter(
                parquet,
                footer -> footer.schema.get(place).setLogicalType(LogicalType.BSON(new BsonType())),
                // An empty struct as field 13 of the union, and as a field whose number is spelt out.
                bytes -> bytes.replace("\u00DC\0\0", "\u000C" + (char) (2 * number) + "\0\0"));
    }

    static Path edited(Path file, UnaryOperator<String> bytes) throws IOException {
        return Files.writeString(file, bytes.apply(Files.readString(file, ISO_8859_1)), ISO_8859_1);
    }

    Path orc(String struct, int rows, Consumer<VectorizedRowBatch> values) throws IOException {
        return orc(struct, rows, values, options -> options);
    }

    Path orc(String struct, int rows, Consumer<VectorizedRowBatch> values, UnaryOperator<OrcFile.WriterOptions> options)
            throws IOException {
        TypeDescription schema = TypeDescription.fromString(struct);
        Path file = fresh();
        try (Writer out = OrcFile.createWriter(
                new org.apache.hadoop.fs.Path(file.toUri()),
                options.apply(OrcFile.writerOptions(new Configuration())
                        .setSchema(schema)
                        .compress(CompressionKind.NONE)))) {
            VectorizedRowBatch batch = schema.createRowBatch();
            batch.reset();
            values.accept(batch);
            batch.size = rows;
            out.addRowBatch(batch);
        }
        return delivered(file);
    }

    /** A block of so many rows, as it is stored. */
    record Block(int rows, ByteBuffer bytes) {
        /** Of small numbers: values, and the branches of unions. */
        static Block of(int rows, int... numbers) {
            byte[] bytes = new byte[numbers.length];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte) (2 * numbers[i]);
            }
            return new Block(rows, ByteBuffer.wrap(bytes));
        }
    }

    /** Single quotes in {@code fields} stand for double ones. */
    Path avro(String fields, String codec, Block... blocks) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        byte[] marker = "sixteen letters.".getBytes(ISO_8859_1);
        String schema = ("{'type':'record','name':'r','fields':[" + fields + "]}").replace('\'', '"');
        out.writeFixed("Obj\1".getBytes(ISO_8859_1));
        out.writeLong(2);
        for (String text : List.of("avro.schema", schema, "avro.codec", codec)) {
            out.writeString(text);
        }
        out.writeLong(0);
        out.writeFixed(marker);
        for (Block block : blocks) {
            out.writeLong(block.rows());
            out.writeBytes(block.bytes());
            out.writeFixed(marker);
        }
        return Files.write(fresh(), bytes.toByteArray());
    }
}
