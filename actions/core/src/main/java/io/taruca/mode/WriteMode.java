package io.taruca.mode;

import io.taruca.definition.TableDefinition;

/** What becomes of the stored and the incoming row of one key: all that the modes of a merge differ in. */
interface WriteMode {
    enum Stored {
        NONE,
        LIVE,
        DELETED
    }

    enum Incoming {
        NONE,
        /** A rule has left the row out. */
        EXCLUDED,
        SAME,
        DIFFERENT
    }

    Outcome decide(Stored stored, Incoming incoming);

    /** Whether it may change a stored row whose key the input lacks. */
    default boolean changesAbsentKeys() {
        return decide(Stored.LIVE, Incoming.NONE).changesARow();
    }

    static WriteMode of(TableDefinition.Mode mode) {
        switch (mode) {
            case FULL:
                return (stored, incoming) ->
                        stored == Stored.LIVE && incoming == Incoming.NONE ? Outcome.DELETED : upsert(stored, incoming);
            case INSERT_ONLY:
                return (stored, incoming) -> stored == Stored.LIVE && incoming == Incoming.DIFFERENT
                        ? Outcome.IGNORED
                        : upsert(stored, incoming);
            case UPDATE_ONLY:
                return (stored, incoming) ->
                        upsert(stored, incoming) == Outcome.INSERTED ? Outcome.IGNORED : upsert(stored, incoming);
            default:
                return WriteMode::upsert;
        }
    }

    static Outcome upsert(Stored stored, Incoming incoming) {
        if (incoming == Incoming.NONE || incoming == Incoming.EXCLUDED) {
            return Outcome.KEPT;
        }
        if (stored == Stored.NONE) {
            return Outcome.INSERTED;
        }
        return stored == Stored.LIVE && incoming == Incoming.SAME ? Outcome.UNCHANGED : Outcome.UPDATED;
    }
}
