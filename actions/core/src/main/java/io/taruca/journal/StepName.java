package io.taruca.journal;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.common.Texts;
import io.taruca.config.CatalogKind;
import java.util.Arrays;

/** The names that workflows, commands and the journal share. */
public enum StepName {
    VALIDATE_PARTITIONS,
    DROP_PARTITIONS,
    WRITE,
    CREATE_METADATA_SPARK,
    CREATE_METADATA_HIVE,
    LOAD,
    RECOVER,
    UNDO;

    public static StepName metadata(CatalogKind catalog) {
        return catalog == CatalogKind.SPARK ? CREATE_METADATA_SPARK : CREATE_METADATA_HIVE;
    }

    public static StepName parse(String text) {
        return Arrays.stream(values())
                .filter(step -> step.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElseThrow(() -> new TarucaException(
                        ErrorCode.USAGE,
                        "there is no step " + Texts.quote(text) + ".",
                        "Use one of " + Arrays.toString(values()) + "."));
    }

    @Override
    public String toString() {
        return Texts.lower(name()).replace('_', '-');
    }
}
