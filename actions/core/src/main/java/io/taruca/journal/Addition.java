package io.taruca.journal;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.taruca.common.ValueStyle;
import io.taruca.data.TableRole;
import io.taruca.io.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.immutables.value.Value;

/** One rename that brings a file or folder into the table. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(as = ImmutableAddition.class)
public interface Addition {
    /** Within the change's payload. */
    @Value.Parameter
    String source();

    /** See {@link TableRole#target}. */
    @Value.Parameter
    String target();

    /** As {@link Location#fileSizes} gives them. */
    @Value.Parameter
    Map<String, Long> fileSizes();

    /** Whether its target is in the main table, and not in a side table. */
    default boolean inMainTable() {
        return target().startsWith("/");
    }

    /** One for each target that {@code targetOf} gives: a file's own, or that of a folder above it. */
    static List<Addition> of(List<DataFile> files, Function<DataFile, String> targetOf) {
        Map<String, Map<String, Long>> sizes = new TreeMap<>();
        for (DataFile file : files) {
            String target = targetOf.apply(file);
            sizes.computeIfAbsent(target, unused -> new TreeMap<>())
                    .put(file.target().substring(target.length()), file.size());
        }
        List<Addition> additions = new ArrayList<>();
        sizes.forEach((target, within) -> additions.add(ImmutableAddition.of(Plan.stagedPath(target), target, within)));
        return additions;
    }
}
