package io.taruca.oozie;

import io.taruca.step.Recover;

public final class RecoverMain {
    private RecoverMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> Recover.filesOnly());
    }
}
