package io.taruca.fileformat;

import io.taruca.io.Location;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.BufferChunk;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.OrcTail;
import org.apache.orc.impl.ReaderImpl;

/** The end of an ORC file. The library would refuse it for one odd name or newer type, and take a newer codec for none. */
final class OrcFooter {
    private static final int MOST_POSTSCRIPT_BYTES = 256;
    private static final int CODEC_FIELD = 2;
    private static final byte[] MAGIC = {'O', 'R', 'C'};
    private static final long BROTLI = 6;

    final OrcProto.Footer footer;
    /** For the library, with plain names in place of the fields' own, and bytes in place of newer types. */
    final OrcTail tail;

    OrcFooter(Location file, long size) throws IOException {
        if (size == 0) {
            // Hive leaves such a file for a bucket without rows.
            footer = OrcProto.Footer.newBuilder()
                    .addTypes(OrcProto.Type.newBuilder().setKind(OrcProto.Type.Kind.STRUCT))
                    .build();
            tail = new OrcTail(OrcProto.FileTail.newBuilder().setFooter(footer).build(), new BufferChunk(0, 0), -1);
            return;
        }
        int guess = (int) Math.min(size, MOST_POSTSCRIPT_BYTES);
        byte[] end = FileBytes.read(file, size - guess, guess);
        int scriptLength = end[guess - 1] & 0xFF;
        OrcProto.PostScript script = postScript(file, end, scriptLength);
        long tailLength = 1
                + scriptLength
                + script.getFooterLength()
                + script.getMetadataLength()
                + script.getStripeStatisticsLength();
        if (script.getFooterLength() <= 0 || tailLength < 0 || tailLength > Math.min(size, Integer.MAX_VALUE)) {
            throw notOrc();
        }
        List<Long> newerCodec = script.getUnknownFields().getField(CODEC_FIELD).getVarintList();
        if (!newerCodec.isEmpty()) {
            throw Unsupported.codec(
                    newerCodec.get(0) == BROTLI ? "brotli" : "codec number " + newerCodec.get(0), "ORC");
        }
        if (ReaderImpl.getFileVersion(script.getVersionList()) == OrcFile.Version.FUTURE) {
            throw new Unsupported(
                    "it is in version " + script.getVersion(0) + " of ORC's format, which is newer than Taruca",
                    "Have the file written again with orc.write.format = 0.12.");
        }
        BufferChunk bytes = new BufferChunk(
                ByteBuffer.wrap(FileBytes.read(file, size - tailLength, (int) tailLength)), size - tailLength);
        InStream.StreamOptions options = InStream.options();
        try (CompressionCodec codec = OrcCodecPool.getCodec(
                CompressionKind.valueOf(script.getCompression().name()))) {
            if (codec != null) {
                options.withCodec(codec).withBufferSize(ReaderImpl.getCompressionBlockSize(script));
            }
            footer = OrcProto.Footer.parseFrom(InStream.createCodedInputStream(InStream.create(
                    "footer",
                    bytes,
                    size - 1 - scriptLength - script.getFooterLength(),
                    script.getFooterLength(),
                    options)));
        }
        tail = new OrcTail(
                OrcProto.FileTail.newBuilder()
                        .setFileLength(size)
                        .setPostscriptLength(scriptLength)
                        .setPostscript(script)
                        .setFooter(renamed())
                        .build(),
                bytes,
                -1);
    }

    private static OrcProto.PostScript postScript(Location file, byte[] end, int length) throws IOException {
        // Hive 0.11 marked only the start of a file.
        if (length >= end.length
                || !Arrays.equals(FileBytes.read(file, 0, Math.min(end.length, MAGIC.length)), MAGIC)) {
            throw notOrc();
        }
        try {
            return OrcProto.PostScript.parseFrom(Arrays.copyOfRange(end, end.length - 1 - length, end.length - 1));
        } catch (IOException e) {
            throw notOrc();
        }
    }

    private static IOException notOrc() {
        return new IOException("it does not end as an ORC file does, so it is cut off or of another format");
    }

    private OrcProto.Footer.Builder renamed() {
        OrcProto.Footer.Builder renamed = footer.toBuilder();
        for (int id = 0; id < footer.getTypesCount(); id++) {
            OrcProto.Type.Builder type = footer.getTypes(id).toBuilder();
            for (int i = 0; i < type.getFieldNamesCount(); i++) {
                type.setFieldNames(i, "f" + i);
            }
            if (!type.hasKind() && type.getUnknownFields().hasField(OrcProto.Type.KIND_FIELD_NUMBER)) {
                type.setKind(OrcProto.Type.Kind.BINARY);
            }
            renamed.setTypes(id, type);
        }
        return renamed;
    }
}
