package io.taruca.feed;

import static java.util.stream.Collectors.toCollection;

import io.taruca.common.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Asks Oozie or HDFS about many jobs, several at a time. */
final class Calls {
    private static final int AT_ONCE = 8;

    private Calls() {}

    interface Call<T, R> {
        Optional<R> about(T item) throws IOException;
    }

    /** The answers that are not empty, in the order of the items. */
    static <T, R> List<R> each(List<T> items, Call<T, R> call) throws IOException {
        Map<T, R> answers = new ConcurrentHashMap<>();
        Parallel.forEach(items, AT_ONCE, item -> call.about(item).ifPresent(answer -> answers.put(item, answer)));
        return items.stream().map(answers::get).filter(Objects::nonNull).collect(toCollection(ArrayList::new));
    }
}
