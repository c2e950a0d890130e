package io.taruca.io;

import io.taruca.common.ValueStyle;
import java.util.Set;
import org.immutables.value.Value;

/** Who may use a file or folder. */
@Value.Immutable
@ValueStyle
public abstract class Access {
    static final int GROUP_BITS = 0070;

    private static final int OTHERS_BITS = 0007;
    private static final int FOLDER_BITS = 02777;
    private static final int FILE_BITS = 0666;

    abstract boolean folder();

    abstract String group();

    abstract int bits();

    /** The entries of its HDFS ACL, if it has one. */
    abstract Set<String> acl();

    /** The bits that {@code other} gets from this folder. A sticky bit would stop the group's other members' renames. */
    int bitsFor(Access other) {
        return bits() & (other.folder() ? FOLDER_BITS : FILE_BITS);
    }

    /** Whether it may let in someone whom {@code model} keeps out. */
    boolean widerThan(Access model) {
        int allowed = group().equals(model.group()) ? model.bits() : model.bits() & ~GROUP_BITS;
        // With an ACL, the group's bits are only a mask.
        boolean sameEntries = acl().equals(model.acl()) || (bits() & GROUP_BITS) == 0;
        return !sameEntries || (bits() & ~allowed & (GROUP_BITS | OTHERS_BITS)) != 0;
    }
}
