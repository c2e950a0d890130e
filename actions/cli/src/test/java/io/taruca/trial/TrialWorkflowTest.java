package io.taruca.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.deploy.XmlFile;
import io.taruca.io.FileSystems;
import io.taruca.journal.StepName;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TrialWorkflowTest {
    private static String shipped() throws IOException {
        return Files.readString(Warehouse.HOME.resolve("workflows/load/workflow.xml"));
    }

    private static XmlFile trialOf(String xml) throws IOException {
        XmlFile workflow = XmlFile.parse("workflow.xml", xml);
        TrialWorkflow.rewrite(
                workflow,
                List.of(StepName.VALIDATE_PARTITIONS, StepName.WRITE, StepName.CREATE_METADATA_HIVE),
                new FileSystems(Map.of()).locate("/reports/${x}"));
        return workflow;
    }

    @Test
    void aTrialKeepsAnAdminsOptionsAndNoneOfTheirActions() throws IOException {
        String edited = shipped()
                .replaceFirst("<action name=\"write\"", "<action name=\"publish\" retry-max=\"5\" cred=\"vault\"")
                .replaceAll("<java>", "<java><prepare><delete path=\"/real\"/></prepare>")
                .replaceAll("WriteMain</main-class>", "$0<file>/conf/trust.jks</file>")
                .replace("<kill ", "<action name=\"mail\"><email/><ok to=\"end\"/><error to=\"end\"/></action><kill ");

        XmlFile trial = trialOf(edited);

        assertThat(XmlFile.children(trial.root(), "action"))
                .extracting(action -> action.getAttribute("name") + " " + action.getAttribute("cred"))
                .containsExactly("validate-partitions ", "write vault", "create-metadata-hive ");
        assertThat(trial.toText())
                .contains("/conf/trust.jks", "TrialMain", "%24%7Bx%7D")
                .doesNotContain("/real", "<email", "retry-max=\"5\"", "WriteMain", "PartitionsMain", "<decision");
    }

    @Test
    void aWorkflowWithoutOneOfTheStepsIsRefused() {
        assertThatThrownBy(() -> trialOf(shipped().replace("WriteMain", "OwnMain")))
                .hasMessageContainingAll("CONFIG_INVALID", "no action that runs io.taruca.oozie.WriteMain");
    }
}
