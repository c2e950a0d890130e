package io.taruca.catalog;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.ColumnKey;
import io.taruca.data.Field;
import io.taruca.data.ImmutableField;
import io.taruca.table.ImmutableRegistration;
import io.taruca.table.Registration;
import java.util.Collection;
import java.util.List;

/** The widths of the metastore's own columns. A definition's names and a partition's single values always fit. */
public final class MetastoreLimits {
    static final int LONGEST_COMMENT = 256;
    private static final int LONGEST_PARTITION_COMMENT = 4000;
    private static final int LONGEST_PARTITION = 767;

    private MetastoreLimits() {}

    /** Refuses a long comment, but not on the {@code stored} columns: a table that loads must go on loading. */
    static void checkComments(Registration wanted, Collection<String> stored) {
        checkComments(wanted.columns(), LONGEST_COMMENT, stored);
        checkComments(wanted.partitionColumns(), LONGEST_PARTITION_COMMENT, stored);
    }

    private static void checkComments(List<Field> fields, int longest, Collection<String> stored) {
        for (Field field : fields) {
            String comment = field.comment();
            if (comment != null && comment.length() > longest && !stored.contains(field.name())) {
                throw new TarucaException(
                        ErrorCode.CONFIG_INVALID,
                        ColumnKey.COMMENT.of(field.name()) + " has over " + longest
                                + " characters, which the metastore does not hold.",
                        "Shorten it.");
            }
        }
    }

    /** With the comments that {@link #checkComments} lets pass cut to fit. */
    static Registration fit(Registration wanted) {
        return ImmutableRegistration.copyOf(wanted)
                .withColumns(fit(wanted.columns(), LONGEST_COMMENT))
                .withPartitionColumns(fit(wanted.partitionColumns(), LONGEST_PARTITION_COMMENT));
    }

    private static List<Field> fit(List<Field> fields, int longest) {
        return fields.stream()
                .map(field -> {
                    String comment = field.comment();
                    return comment == null
                            ? field
                            : ImmutableField.copyOf(field).withComment(Texts.shorten(comment, longest));
                })
                .collect(toList());
    }

    /** Refuses the paths that a catalog which lists {@code wanted}'s partitions could not. */
    public static void checkPartitions(Registration wanted, Collection<String> paths) {
        for (String path : paths) {
            if (path.length() > LONGEST_PARTITION && !wanted.partitionColumns().isEmpty()) {
                throw new TarucaException(
                        ErrorCode.PARTITION_VALUE_INVALID,
                        "a partition's path has " + path.length() + " characters, and the metastore holds "
                                + LONGEST_PARTITION + ": " + Texts.value(path),
                        "Correct the file, or partition by fewer or shorter columns.");
            }
        }
    }
}
