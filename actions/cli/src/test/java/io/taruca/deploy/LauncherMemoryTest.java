package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherMemoryTest {
    private static String shipped(String name) throws IOException {
        return Files.readString(Warehouse.HOME.resolve("workflows/" + name + "/workflow.xml"));
    }

    private static String fitted(String xml) throws IOException {
        XmlFile workflow = XmlFile.parse("workflow.xml", xml);
        LauncherMemory.addTo(workflow);
        return workflow.toText();
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "step"})
    void everyNodeGetsAHeapBeforeItsOwnOptions(String name) throws IOException {
        assertThat(fitted(shipped(name)).lines())
                .filteredOn(line -> line.contains("oozie.launcher.javaopts"))
                .isNotEmpty()
                .allMatch(line -> line.matches(".*<value>-Xmx\\$\\{launcherMemory .*}k .*\\$\\{jvmOptions}.*"));
    }

    @Test
    void aWorkflowThatSizesOneLauncherItselfGetsNoHeap() throws IOException {
        String own = "<property><name>oozie.launcher.memory.mb</name><value>1024</value></property>";

        assertThat(fitted(shipped("load").replaceFirst("<java>\\s*<configuration>", "$0" + own)))
                .doesNotContain("-Xmx");
        assertThat(fitted(shipped("load").replaceFirst("<java>", "$0<launcher><memory.mb>1024</memory.mb></launcher>")))
                .doesNotContain("-Xmx");
    }
}
