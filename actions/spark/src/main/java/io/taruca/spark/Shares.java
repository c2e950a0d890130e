package io.taruca.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;

/** Divides groups among tasks: small ones are packed together, and one that would fill several files is spread. */
final class Shares implements Serializable {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, Integer> firstTask = new HashMap<>();
    private final HashMap<String, Integer> tasksOfGroup = new HashMap<>();
    private int tasks;

    /** Small groups are packed up to {@code packBytes}. A group gets a task for each {@code spreadBytes} in it. */
    Shares(SortedMap<String, Long> sizes, long packBytes, long spreadBytes) {
        long packed = packBytes;
        for (Map.Entry<String, Long> group : sizes.entrySet()) {
            int spread = (int) Math.max(1, group.getValue() / spreadBytes);
            if (spread > 1 || packed + group.getValue() > packBytes) {
                tasks += spread;
                packed = 0;
            }
            packed = spread > 1 ? packBytes : packed + group.getValue();
            firstTask.put(group.getKey(), Math.max(0, tasks - spread));
            tasksOfGroup.put(group.getKey(), spread);
        }
    }

    int tasks() {
        return Math.max(1, tasks);
    }

    /**
     * Goes by the reading task and not by the block. A task that is run again yields the same rows, but maybe in other
     * blocks, and a row that changed sides between two attempts would be lost or doubled.
     */
    int taskOf(String group, int readingTask) {
        return requireNonNull(firstTask.get(group)) + readingTask % requireNonNull(tasksOfGroup.get(group));
    }
}
