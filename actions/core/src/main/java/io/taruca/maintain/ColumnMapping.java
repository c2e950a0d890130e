package io.taruca.maintain;

import static java.util.stream.Collectors.toMap;

import io.taruca.data.Batch;
import io.taruca.data.ColumnType;
import io.taruca.data.Field;
import io.taruca.data.ImmutableTableSchema;
import io.taruca.data.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Which stored column gives each column of the new files its values. */
final class ColumnMapping {
    /** Stands for the source of an added column. No defined column begins with an underscore. */
    private static final Field NULLS = Field.of("_nulls", ColumnType.STRING);

    private final TableSchema target;
    private final TableSchema forReading;
    private final int[] order;
    private final int[] wanted;

    /** The stored floats that become doubles. */
    private final List<Integer> floats = new ArrayList<>();

    /** {@code sources} names the stored column of each of the target's that is not new. */
    ColumnMapping(TableSchema stored, TableSchema target, Map<String, String> sources) {
        this.target = target;
        List<String> names = stored.names();
        List<Field> fields = new ArrayList<>(stored.fields());
        order = new int[target.fields().size()];
        for (int i = 0; i < order.length; i++) {
            Field field = target.fields().get(i);
            String source = sources.get(field.name());
            order[i] = source == null ? names.size() : names.indexOf(source);
            if (source != null
                    && field.type().kind() == ColumnType.Kind.DOUBLE
                    && fields.get(order[i]).type().kind() == ColumnType.Kind.FLOAT) {
                floats.add(order[i]);
            } else if (source != null) {
                fields.set(order[i], Field.of(source, field.type()));
            }
        }
        wanted = Arrays.stream(order).filter(column -> column < names.size()).toArray();
        if (wanted.length < order.length) {
            fields.add(NULLS);
        }
        forReading = ImmutableTableSchema.copyOf(stored).withFields(fields);
    }

    static ColumnMapping keeping(TableSchema schema) {
        return new ColumnMapping(schema, schema, schema.names().stream().collect(toMap(name -> name, name -> name)));
    }

    TableSchema target() {
        return target;
    }

    /** The stored names with the new types, to which a scan converts exactly. */
    TableSchema forReading() {
        return forReading;
    }

    int[] wanted() {
        return wanted;
    }

    /** A float keeps its digits, so that 0.1 still equals the 0.1 of the next file. */
    Batch toTarget(Batch read) {
        for (int column : floats) {
            long[] bits = read.column(column).numbers();
            for (int row = 0; row < read.size(); row++) {
                bits[row] = Double.doubleToLongBits(
                        Double.parseDouble(Float.toString((float) Double.longBitsToDouble(bits[row]))));
            }
        }
        return read.project(order);
    }
}
