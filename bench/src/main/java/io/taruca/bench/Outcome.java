package io.taruca.bench;

/** A case's line in the closing summary. */
record Outcome(Verdict verdict, String figures) {
    /** From best to worst. */
    enum Verdict {
        /** The results were right, and the case has no target. */
        DONE,
        HOLDS,
        /** A peer that a target names did not run, and no other target was missed. */
        UNTESTED,
        MISSED,
        /** A loader failed, or the results were wrong. */
        FAILED;

        Verdict and(Verdict other) {
            return compareTo(other) < 0 ? other : this;
        }
    }

    static Outcome done(String figures) {
        return new Outcome(Verdict.DONE, figures);
    }

    /** For a case whose target is to end with the right rows. */
    static Outcome holds(String figures) {
        return new Outcome(Verdict.HOLDS, figures);
    }
}
