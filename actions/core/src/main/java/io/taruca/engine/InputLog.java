package io.taruca.engine;

import io.taruca.common.Log;
import java.util.HashSet;
import java.util.Set;

/** Says each thing about the input once, and only so many: a thousand files with one spare column need one warning. */
public final class InputLog implements Log {
    private static final int MOST = 20;

    private final Set<String> said = new HashSet<>();
    private final Log log;

    public InputLog(Log log) {
        this.log = log;
    }

    @Override
    public synchronized void info(String message) {
        if (said.size() <= MOST && said.add(message)) {
            log.info(
                    said.size() <= MOST
                            ? message
                            : WARNING + "There are further remarks on the input, of which only the first " + MOST
                                    + " are shown.");
        }
    }
}
