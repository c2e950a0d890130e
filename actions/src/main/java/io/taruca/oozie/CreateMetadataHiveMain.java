package io.taruca.oozie;

import io.taruca.step.CreateMetadata;
import io.taruca.table.CatalogKind;

public final class CreateMetadataHiveMain {
    private CreateMetadataHiveMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> new CreateMetadata(CatalogKind.HIVE));
    }
}
