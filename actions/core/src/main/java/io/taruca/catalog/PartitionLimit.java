package io.taruca.catalog;

import io.taruca.common.TarucaException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Recognises a refusal under hive.metastore.limit.partition.request, after which fewer partitions are asked for. */
public final class PartitionLimit {
    private static final Pattern REFUSAL =
            Pattern.compile("Number of partitions scanned \\(=\\d+\\) on table '[^']*' exceeds limit \\(=\\d+\\)");

    private PartitionLimit() {}

    /** The metastore's words, which Hive and Spark wrap in others. */
    static Optional<String> refusalIn(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .map(cause -> REFUSAL.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::find)
                .map(Matcher::group)
                .findFirst();
    }

    /** Runs {@code request}. Returns false if the limit refused it, in which case it changed nothing. */
    public static boolean allows(Runnable request) {
        try {
            request.run();
            return true;
        } catch (TarucaException e) {
            if (refusalIn(e).isPresent()) {
                return false;
            }
            throw e;
        }
    }
}
