package io.taruca.oozie;

import io.taruca.journal.StepName;
import io.taruca.step.Step;

/** Runs whichever step the job property {@code step} names. */
public final class StepMain {
    private StepMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> Step.named(StepName.parse(properties.require("step"))));
    }
}
