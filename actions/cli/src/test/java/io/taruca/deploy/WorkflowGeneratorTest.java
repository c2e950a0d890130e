package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.config.ForwardedKeys;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowGeneratorTest {
    private static String shipped() throws IOException {
        return Files.readString(Warehouse.HOME.resolve("workflows/load/workflow.xml"));
    }

    private static String generated(String xml, List<String> keys) throws IOException {
        XmlFile workflow = XmlFile.parse("workflow.xml", xml);
        new WorkflowGenerator(keys).applyTo(workflow);
        return workflow.toText();
    }

    @Test
    void aFormatThatTheFileDoesNotNameGetsItsFlagsForwardedAndCompared() throws IOException {
        List<String> all = ForwardedKeys.all();
        String older = generated(
                shipped(), all.stream().filter(key -> !key.startsWith("ORC_")).toList());
        assertThat(older).doesNotContain("ORC_");

        String completed = generated(older, all);

        for (String flag : List.of("ORC_createExternalTableUsingSpark", "ORC_createExternalTableUsingHive")) {
            assertThat(completed)
                    .containsOnlyOnce(
                            "<name>taruca.%s</name><value>${urlEncode(wf:conf('%<s'))}</value>".formatted(flag))
                    .containsOnlyOnce(
                            "or trim(wf:conf('%s')) ne wf:actionData('validate-partitions')['%<s']".formatted(flag));
        }
    }

    @Test
    void anAdminsEditsOutsideTheGeneratedPartsSurvive() throws IOException {
        String end = "<!-- END generated properties -->";
        String edited = generated(shipped(), ForwardedKeys.all())
                        .replace(
                                end,
                                end + "\n\t<property><name>año</name><value><![CDATA[a<b]]> &amp; c</value></property>")
                        .replace("<case to=\"create-metadata-hive\">", "<case to=\"notify\">")
                        .replace(
                                "<end name",
                                "<action name=\"notify\"><email xmlns=\"uri:oozie:email-action:0.2\"/></action>\n<end name")
                + "<!-- Ours, año 2017. -->\n";

        assertThat(generated(edited, ForwardedKeys.all())).isEqualTo(edited);
    }

    @Test
    void aWorkflowWithoutMarkersIsLeftAsItIsAndWhatItLacksIsNamed() throws IOException {
        String unmarked = shipped().replaceAll("<!-- (BEGIN|END|Generated) .*-->", "");
        List<String> keys = List.of("engine", "NEW_createExternalTableUsingHive");

        assertThat(generated(unmarked, keys)).isEqualTo(unmarked);
        assertThat(new WorkflowGenerator(keys).notForwardedBy(XmlFile.parse("workflow.xml", unmarked)))
                .containsExactly("NEW_createExternalTableUsingHive");
    }

    @Test
    void aKeysNameStaysTextInXmlAndInExpressions() throws IOException {
        assertThat(generated(shipped(), List.of("a'<${b}\\")))
                .contains(
                        "<name>taruca.a'&lt;${'$'}{b}\\</name><value>${urlEncode(wf:conf('a\\'&lt;${b}\\\\'))}</value>");
    }

    @Test
    void aMarkerOutOfPlaceIsRefused() {
        assertThatThrownBy(() -> generated(shipped().replace("END generated", "the end"), List.of()))
                .hasMessageContainingAll("CONFIG_INVALID: workflow.xml", "without 'END generated properties'");
        assertThatThrownBy(() -> generated("<a><!-- Generated condition for Hive --><default/></a>", List.of()))
                .hasMessageContainingAll("CONFIG_INVALID: workflow.xml", "without a <case>");
    }

    @Test
    void brokenXmlAndADtdAreRefused(@TempDir Path dir) throws IOException {
        Path other = Files.writeString(dir.resolve("other"), "text");

        assertThatThrownBy(() -> generated("<a>\n<b></a>", List.of()))
                .hasMessageContaining("CONFIG_INVALID: workflow.xml cannot be read as XML at line 2");
        assertThatThrownBy(() ->
                        generated("<!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>&e;</a>", List.of()))
                .hasMessageContainingAll("CONFIG_INVALID", "DOCTYPE");
    }
}
