package io.taruca.check;

import io.taruca.data.Batch;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * Spark SQL conditions on a row, resolved once for a load, so that all its threads and tasks have the same settings and
 * clock. The implementation is in Spark's module, and needs no session.
 */
public interface Conditions extends Serializable {
    /** One condition, for one thread. */
    interface Evaluator {
        /** The rows for which it is false. As with SQL's CHECK, a null is not. */
        BitSet falseRows(Batch batch);
    }

    static Conditions none() {
        return Collections::emptyList;
    }

    /** A new evaluator for each condition, in their order. */
    List<Evaluator> evaluators();
}
