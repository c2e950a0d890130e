package io.taruca.oozie;

import io.taruca.step.Write;
import java.util.Optional;

public final class WriteMain {
    private WriteMain() {}

    public static void main(String[] args) {
        OozieAction.run(properties ->
                properties.get("dropSkipped").equals(Optional.of("true")) ? Write.afterSkippedDrop() : new Write());
    }
}
