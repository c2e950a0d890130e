package io.taruca.oozie;

import io.taruca.step.Step;
import io.taruca.journal.StepName;

/** Runs whichever step the job property {@code step} names. */
public final class StepMain {
    private StepMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties -> Step.named(StepName.parse(properties.require("step"))));
    }
}
