package io.taruca.oozie;

import io.taruca.step.DropPartitions;

public final class DropPartitionsMain {
    private DropPartitionsMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> new DropPartitions());
    }
}
