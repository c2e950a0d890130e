package io.taruca.common;

/** Where a step tells a person what it is doing. */
public interface Log {
    void info(String message);

    default void warn(String message) {
        info("Warning: " + message);
    }

    /** A line that the next one outdates. It may be dropped. */
    default void progress(String message) {}
}
