package io.taruca.fileformat;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TStruct;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Reads Parquet's footers and page headers, and notes what is newer than the library, which would drop it or fail on
 * it. The library has to be Spark's version. A place is the numbers of the fields that lead to it in parquet.thrift, a
 * byte each.
 */
final class ParquetThrift extends TCompactProtocol {
    private static final long SCHEMA_ELEMENT = 0x02;
    private static final long LOGICAL_TYPE = 0x02_0A;
    private static final long ENCODING_STATISTICS = 0x04_01_03_0D;
    private static final long V1_ENCODING = 0x05_02;
    private static final long V2_ENCODING = 0x08_04;
    private static final short NO_FIELD = -1;

    private final Map<Integer, Integer> newerTypes = new HashMap<>();
    private long place;
    private int elements;
    private boolean inPage;
    private int encoding;

    private ParquetThrift(InputStream in) throws TException {
        super(new TIOStreamTransport(in));
    }

    /** Fills {@code footer}. Returns the number of each newer logical type, by the place of its element in the schema. */
    static Map<Integer, Integer> readFooter(InputStream in, FileMetaData footer) throws IOException {
        try {
            ParquetThrift protocol = new ParquetThrift(in);
            footer.read(protocol);
            return protocol.newerTypes;
        } catch (TException e) {
            throw new IOException("its footer is damaged");
        }
    }

    static PageHeader readPageHeader(InputStream in, String field) throws IOException {
        PageHeader header = new PageHeader();
        try {
            ParquetThrift protocol = new ParquetThrift(in);
            protocol.inPage = true;
            header.read(protocol);
            if (protocol.encoding != 0) {
                throw new Unsupported(
                        field + " is in Parquet's encoding number " + protocol.encoding
                                + ", which is newer than Taruca",
                        "Have the file written again with the plain or dictionary encoding, or leave the column out of the table.");
            }
            return header;
        } catch (TException e) {
            throw new IOException("a page's header is damaged");
        }
    }

    @Override
    public TStruct readStructBegin() throws TException {
        elements += place == SCHEMA_ELEMENT ? 1 : 0;
        place <<= Byte.SIZE;
        return super.readStructBegin();
    }

    @Override
    public void readStructEnd() throws TException {
        place >>>= Byte.SIZE;
        super.readStructEnd();
    }

    @Override
    public TField readFieldBegin() throws TException {
        TField field = super.readFieldBegin();
        place = (place & ~0xFF) | (field.id & 0xFF);
        if (place >>> Byte.SIZE == LOGICAL_TYPE
                && field.id > 0
                && LogicalType._Fields.findByThriftId(field.id) == null) {
            newerTypes.put(elements - 1, (int) field.id);
        }
        return place == ENCODING_STATISTICS ? new TField("", field.type, NO_FIELD) : field;
    }

    @Override
    public int readI32() throws TException {
        int number = super.readI32();
        if (inPage
                && (place == V1_ENCODING || place == V2_ENCODING)
                && number > Encoding.BYTE_STREAM_SPLIT.getValue()) {
            encoding = number;
            return Encoding.PLAIN.getValue();
        }
        return number;
    }
}
