package io.taruca.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.io.Location;
import io.taruca.journal.Bounds;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.annotation.Nullable;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.MetricsModes;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UnicodeUtil;
import org.immutables.value.Value;

/** What a manifest says of a data file, in a form that the journal can keep for an undo. Values are in Iceberg's binary form. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableFileEntry.class)
abstract class FileEntry {
    abstract String uri();

    abstract String format();

    /** As Taruca spells it. */
    abstract String partition();

    /** Those that are not null, by their places. */
    abstract Map<Integer, byte[]> partitionValues();

    abstract long size();

    abstract long rows();

    abstract Map<Integer, Long> nulls();

    abstract Map<Integer, byte[]> lowerBounds();

    abstract Map<Integer, byte[]> upperBounds();

    /** Whether another writer's delete files took rows out of it. Were it added again, those rows would be back. */
    @Value.Default
    boolean hadDeletions() {
        return false;
    }

    String name() {
        return StringUtils.substringAfterLast(uri(), "/");
    }

    static FileEntry of(LiveFile live, PartitionSpec spec) {
        DataFile file = live.file;
        return describe(file.partition(), spec)
                .uri(file.path().toString())
                .format(file.format().name())
                .partition(live.stored.partition())
                .size(file.fileSizeInBytes())
                .rows(file.recordCount())
                .nulls(ObjectUtils.defaultIfNull(file.nullValueCounts(), Collections.emptyMap()))
                .lowerBounds(bytes(file.lowerBounds()))
                .upperBounds(bytes(file.upperBounds()))
                .hadDeletions(!live.stored.deletions().isEmpty())
                .build();
    }

    /** Of a file that Taruca has written, with the bounds that the table's properties ask for. */
    static FileEntry of(io.taruca.journal.DataFile file, Location place, Table table) {
        ImmutableFileEntry.Builder entry = describe(Values.partitionOf(file.partition(), table.spec()), table.spec())
                .uri(place.uri())
                .format(FileFormat.PARQUET.name())
                .partition(file.partition())
                .size(file.size())
                .rows(file.rows());
        MetricsConfig wanted = MetricsConfig.forTable(table);
        for (Bounds bounds : ObjectUtils.defaultIfNull(file.bounds(), Collections.<Bounds>emptyList())) {
            Types.NestedField column = table.schema().caseInsensitiveFindField(bounds.column());
            MetricsModes.MetricsMode mode = wanted.columnMode(column.name());
            if (mode != MetricsModes.None.get()) {
                entry.putNulls(column.fieldId(), bounds.nulls());
                bound(bounds.min(), column.type(), mode, false)
                        .ifPresent(value -> entry.putLowerBounds(column.fieldId(), value));
                bound(bounds.max(), column.type(), mode, true)
                        .ifPresent(value -> entry.putUpperBounds(column.fieldId(), value));
            }
        }
        return entry.build();
    }

    private static Optional<byte[]> bound(
            @Nullable String text, Type type, MetricsModes.MetricsMode mode, boolean upper) {
        if (text == null || mode == MetricsModes.Counts.get()) {
            return Optional.empty();
        }
        if (type.typeId() != Type.TypeID.STRING) {
            return Optional.of(bytes(type, Values.parse(type, text)));
        }
        int length =
                mode instanceof MetricsModes.Truncate ? ((MetricsModes.Truncate) mode).length() : Integer.MAX_VALUE;
        // Iceberg's own upper bound may end in half a surrogate pair, which sorts too low once it is encoded.
        return Optional.ofNullable(
                        upper
                                ? UnicodeUtil.truncateStringMax(Literal.of(text), length)
                                : UnicodeUtil.truncateStringMin(Literal.of(text), length))
                .map(Literal::value)
                .filter(UTF_8.newEncoder()::canEncode)
                .map(value -> bytes(type, value));
    }

    private static ImmutableFileEntry.Builder describe(StructLike partition, PartitionSpec spec) {
        ImmutableFileEntry.Builder entry = ImmutableFileEntry.builder();
        for (int i = 0; i < spec.fields().size(); i++) {
            Object value = partition.get(i, Object.class);
            if (value != null) {
                entry.putPartitionValues(
                        i, bytes(spec.partitionType().fields().get(i).type(), value));
            }
        }
        return entry;
    }

    private static byte[] bytes(Type type, Object value) {
        return ByteBuffers.toByteArray(Conversions.toByteBuffer(type, value));
    }

    private static Map<Integer, byte[]> bytes(@Nullable Map<Integer, ByteBuffer> bounds) {
        return bounds == null ? Collections.emptyMap() : mapped(bounds, ByteBuffers::toByteArray);
    }

    private static <A, B> Map<Integer, B> mapped(Map<Integer, A> values, Function<A, B> change) {
        return values.entrySet().stream().collect(toMap(Map.Entry::getKey, value -> change.apply(value.getValue())));
    }

    DataFile toDataFile(PartitionSpec spec) {
        PartitionData partition = new PartitionData(spec.partitionType());
        partitionValues()
                .forEach((place, value) -> partition.set(
                        place, Conversions.fromByteBuffer(partition.getType(place), ByteBuffer.wrap(value))));
        return DataFiles.builder(spec)
                .withPath(uri())
                .withFormat(format())
                .withFileSizeInBytes(size())
                .withPartition(partition)
                .withMetrics(new Metrics(
                        rows(),
                        null,
                        mapped(nulls(), unused -> rows()),
                        nulls(),
                        null,
                        mapped(lowerBounds(), ByteBuffer::wrap),
                        mapped(upperBounds(), ByteBuffer::wrap)))
                .build();
    }
}
