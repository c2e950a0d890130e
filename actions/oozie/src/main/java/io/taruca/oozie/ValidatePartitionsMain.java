package io.taruca.oozie;

import io.taruca.step.ValidatePartitions;

public final class ValidatePartitionsMain {
    private ValidatePartitionsMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> new ValidatePartitions());
    }
}
