package io.taruca.table;

import io.taruca.config.Settings;
import io.taruca.data.TableSchema;
import java.io.IOException;

/** A server that a table format needs. */
public interface TableServer {
    /** Its name for people. */
    String title();

    /** Whether a launcher needs a token for it under these settings. */
    default boolean needsToken(Settings settings) {
        return true;
    }

    /** The type of the Oozie credential that fetches its token. */
    String credentialType();

    /** Which of the {@code hadoop.*} settings, without that prefix, the credential needs. */
    boolean isItsSetting(String key);

    /** What to check when it does not answer, as a sentence. */
    String cure();

    /** Calls it, changes nothing, and returns what it says of the table. */
    String ask(TableHandle handle, TableSchema schema) throws IOException;
}
