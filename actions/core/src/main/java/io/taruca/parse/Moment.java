package io.taruca.parse;

import java.time.LocalDateTime;
import java.time.ZoneId;
import javax.annotation.Nullable;

/** A date and time as a file wrote it. */
final class Moment {
    final LocalDateTime clock;

    /** Null if the file states none. */
    final @Nullable ZoneId zone;

    Moment(LocalDateTime clock, @Nullable ZoneId zone) {
        this.clock = clock;
        this.zone = zone;
    }
}
