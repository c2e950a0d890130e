package io.taruca.definition;

import io.taruca.common.Texts;

/** What happens to a row that breaks a rule. */
public enum Severity {
    ERROR,
    EXCLUDE,
    WARN;

    @Override
    public String toString() {
        return Texts.lower(name());
    }
}
