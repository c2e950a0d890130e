package io.taruca.oozie;

import io.taruca.config.CatalogKind;
import io.taruca.step.CreateMetadata;

public final class CreateMetadataHiveMain {
    private CreateMetadataHiveMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> new CreateMetadata(CatalogKind.HIVE));
    }
}
