package io.taruca.common;

/** Where a step tells a person what it is doing. */
public interface Log {
    String WARNING = "Warning: ";

    /** One line, from any thread. A warning begins with {@link #WARNING}. */
    void info(String message);

    default void warn(String message) {
        info(WARNING + message);
    }

    /** A line that the next one outdates. It may be dropped. */
    default void progress(String message) {}
}
