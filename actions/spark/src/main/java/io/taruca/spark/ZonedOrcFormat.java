package io.taruca.spark;

import static java.util.stream.Collectors.joining;
import static scala.collection.JavaConverters.asScalaIterator;

import io.taruca.data.Row;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.OrcConf;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.mapred.OrcInputFormat;
import org.apache.orc.mapred.OrcStruct;
import org.apache.orc.mapreduce.OrcMapreduceRecordReader;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.RecordReaderIterator;
import org.apache.spark.sql.execution.datasources.orc.OrcDeserializer;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.orc.OrcUtils;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.TaskCompletionListener;
import scala.Function1;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;

/**
 * Reads ORC's clock times in a given zone. Spark's own reader takes the JVM's, and no correction afterwards could bring
 * back a time that the JVM's clocks skipped.
 */
final class ZonedOrcFormat extends OrcFileFormat {
    private static final long serialVersionUID = 1L;

    private final ZoneId zone;

    ZonedOrcFormat(ZoneId zone) {
        this.zone = zone;
    }

    private static int[] timestampsIn(StructType schema) {
        return IntStream.range(0, schema.size())
                .filter(i -> schema.apply(i).dataType().equals(DataTypes.TimestampType))
                .toArray();
    }

    @Override
    public boolean supportBatch(SparkSession session, StructType schema) {
        return timestampsIn(schema).length == 0 && super.supportBatch(session, schema);
    }

    @Override
    public Function1<PartitionedFile, Iterator<InternalRow>> buildReaderWithPartitionValues(
            SparkSession session,
            StructType stored,
            StructType partition,
            StructType wanted,
            Seq<Filter> filters,
            Map<String, String> options,
            Configuration hadoop) {
        if (timestampsIn(wanted).length == 0) {
            return super.buildReaderWithPartitionValues(session, stored, partition, wanted, filters, options, hadoop);
        }
        // The filters only save work: Spark applies them to the rows again.
        OrcConf.IS_SCHEMA_EVOLUTION_CASE_SENSITIVE.setBoolean(
                hadoop, session.sessionState().conf().caseSensitiveAnalysis());
        Broadcast<SerializableConfiguration> settings = JavaSparkContext.fromSparkContext(session.sparkContext())
                .broadcast(new SerializableConfiguration(hadoop));
        return (Function1<PartitionedFile, Iterator<InternalRow>> & Serializable) file -> {
            try {
                return read(
                        file,
                        stored,
                        partition,
                        wanted,
                        new Configuration(settings.value().value()));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    private Iterator<InternalRow> read(
            PartitionedFile file, StructType stored, StructType partition, StructType wanted, Configuration hadoop)
            throws IOException {
        StructType result = new StructType(ArrayUtils.addAll(wanted.fields(), partition.fields()));
        int[] columns;
        RecordReaderIterator<OrcStruct> records;
        // UTC has every clock time, and each once.
        try (Reader reader = OrcFile.createReader(
                file.toPath(), OrcFile.readerOptions(hadoop).useUTCTimestamp(true))) {
            Option<Tuple2<int[], Object>> found = OrcUtils.requestedColumnIds(
                    OrcConf.IS_SCHEMA_EVOLUTION_CASE_SENSITIVE.getBoolean(hadoop),
                    stored,
                    wanted,
                    reader.getSchema(),
                    hadoop);
            if (found.isEmpty()) {
                return asScalaIterator(Collections.emptyIterator());
            }
            columns = found.get()._1();
            OrcUtils.orcResultSchemaString((Boolean) found.get()._2(), stored, result, partition, hadoop);
            OrcConf.INCLUDE_COLUMNS.setString(
                    hadoop,
                    Arrays.stream(columns)
                            .filter(column -> column >= 0)
                            .sorted()
                            .mapToObj(String::valueOf)
                            .collect(joining(",")));
            records = new RecordReaderIterator<>(new OrcMapreduceRecordReader<OrcStruct>(
                    reader, OrcInputFormat.buildOptions(hadoop, reader, file.start(), file.length())));
        }
        TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> records.close());
        OrcDeserializer values = new OrcDeserializer(wanted, columns);
        UnsafeProjection compact = UnsafeProjection.create(result);
        int[] timestamps = timestampsIn(wanted);
        return records.map(record -> {
            InternalRow row = values.deserialize(record);
            for (int i : timestamps) {
                Timestamp clock = columns[i] < 0 ? null : (Timestamp) record.getFieldValue(columns[i]);
                if (clock != null) {
                    row.setLong(i, micros(clock));
                }
            }
            return compact.apply(new JoinedRow(row, file.partitionValues()));
        });
    }

    /** A time that the zone's clocks repeat is the first, as in a load. */
    private long micros(Timestamp clockInUtc) {
        // ORC's reader counts old days in the Julian calendar.
        long clock = RebaseDateTime.rebaseJulianToGregorianMicros("UTC", Row.micros(clockInUtc.toInstant()));
        return Row.micros(LocalDateTime.ofInstant(Row.instant(clock), ZoneOffset.UTC)
                .atZone(zone)
                .toInstant());
    }

    /** Spark keeps a plan's old part if the new one equals it. */
    @Override
    public boolean equals(Object other) {
        return other instanceof ZonedOrcFormat && zone.equals(((ZonedOrcFormat) other).zone);
    }

    @Override
    public int hashCode() {
        return zone.hashCode();
    }
}
