package io.taruca.cli;

import java.io.File;
import java.util.Arrays;
import java.util.List;

/**
 * Tells {@code bin/taruca} whether a command will end before Java's optimizing compiler repays its cost. A JVM cannot
 * change its compilers once it runs, so this has a JVM of its own, and uses no library or lambda, to keep that brief.
 * A wrong guess costs only time.
 */
final class ShortRun {
    private static final List<String> READ_INPUT = Arrays.asList("load", "plan", "validate-partitions", "init");
    private static final List<String> MAY_READ_A_TABLE =
            Arrays.asList("query", "write", "drop-partitions", "undo", "recover");

    private static final long SMALL_INPUT = 32L << 20;

    /** Each file or folder counts for at least this, which also ends a walk that links lead in circles. */
    private static final long LEAST_SIZE = 4096;

    private ShortRun() {}

    /** Exits with 0 if the run is short. */
    public static void main(String[] args) {
        if (!isShort(args)) {
            System.exit(1);
        }
    }

    /** Whether the command reads no rows, or only a few from local files that are not compressed. */
    static boolean isShort(String... args) {
        String command = args.length == 0 ? "" : args[0];
        if (!READ_INPUT.contains(command)) {
            return !MAY_READ_A_TABLE.contains(command);
        }
        long room = SMALL_INPUT;
        for (int i = 1; i < args.length; i++) {
            File file = new File(args[i]);
            if (file.exists()) {
                room = args[i].endsWith(".properties") ? room : roomAfter(file, room);
            } else if (isGlobOrUri(args[i])) {
                return false;
            }
        }
        return 0 < room && room < SMALL_INPUT;
    }

    private static boolean isGlobOrUri(String argument) {
        return !argument.contains("=") && (argument.contains("*") || argument.contains(":"));
    }

    private static long roomAfter(File file, long room) {
        if (file.getName().endsWith(".gz") || file.getName().endsWith(".bz2")) {
            return 0;
        }
        long left = room - Math.max(LEAST_SIZE, file.length());
        File[] children = file.listFiles();
        for (int i = 0; children != null && i < children.length && left > 0; i++) {
            left = roomAfter(children[i], left);
        }
        return left;
    }
}
