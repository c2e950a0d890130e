package io.taruca.deploy;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.taruca.config.Config;
import io.taruca.config.Settings;
import io.taruca.io.FileSystems;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CredentialsTest {
    private static String shipped(String workflow) throws IOException {
        return Files.readString(Warehouse.HOME.resolve("workflows/" + workflow + "/workflow.xml"));
    }

    private static String secured(String xml, Map<String, String> settings) throws IOException {
        XmlFile workflow = XmlFile.parse("workflow.xml", xml);
        new Credentials(new Settings(Config.of(settings)), new FileSystems(Map.of())).addTo(workflow);
        return workflow.toText();
    }

    /** Each action's {@code cred}, by its name. */
    private static Map<String, String> tokens(String xml) throws IOException {
        return XmlFile.children(XmlFile.parse("secured", xml).root(), "action").stream()
                .collect(toMap(action -> action.getAttribute("name"), action -> action.getAttribute("cred")));
    }

    @Test
    void withoutTheSettingAWorkflowNamesNoCredential() throws IOException {
        assertThat(secured(shipped("load"), Map.of())).doesNotContain("<credential", "cred=");
    }

    @Test
    void eachCatalogsNodeAsksForItsOwnServersTokenAndNoSecretIsDeclared(@TempDir Path dir) throws IOException {
        Path url = Files.writeString(
                dir.resolve("url"),
                "jdbc:hive2://h:1/db;ssl=true;trustStorePassword=s3#c?ret;principal=hive/_HOST@R;httpPath=a&${b}");

        String xml = secured(
                shipped("load"), Map.of("oozie.credentials", "HIVE2, hcat", "HIVE_Setting.file", url.toString()));

        assertThat(tokens(xml))
                .containsEntry("create-metadata-spark", "hcat")
                .containsEntry("create-metadata-hive", "hive2")
                .containsEntry("write", "hcat,hive2");
        assertThat(xml)
                .contains(
                        "<value>jdbc:hive2://h:1/db;ssl=true;httpPath=a&amp;${'$'}{b}</value>",
                        "<value>hive/_HOST@R</value>")
                .doesNotContain("s3", "?ret");
    }

    @Test
    void aFormatsServerGetsItsOwnSettingsAsTextAndNoSecret() throws IOException {
        String xml = secured(
                shipped("step"),
                Map.of(
                        "oozie.credentials", "hbase",
                        "hadoop.hbase.zookeeper.quorum", "</value><a b=\"$1\">${c}ñ\u0007.",
                        "hadoop.hbase.keystore.password", "hidden",
                        "hadoop.dfs.replication", "1"));

        assertThat(xml).contains("""
                  </global>

                  <credentials>
                    <credential name="hbase" type="hbase">
                      <property><name>hbase.zookeeper.quorum</name><value>&lt;/value&gt;&lt;a b="$1"&gt;${'$'}{c}ñ.</value></property>
                    </credential>
                  </credentials>

                  <start to="day-is-skipped"/>
                """);
    }

    @Test
    void anAdminsOwnCredentialsStayAndACommentIsNoAction() throws IOException {
        String xml = secured("""
                <workflow-app xmlns="uri:oozie:workflow:1.0" name="w">
                  <credentials>
                    <credential name="hcat" type="ours"/>
                  </credentials>
                  <start to="notify"/>
                  <!-- </global> <action name="old"> -->
                  <action cred='mail, hcat'
                          name='notify'/>
                </workflow-app>
                """, Map.of("oozie.credentials", "hbase, hcat"));

        assertThat(tokens(xml)).isEqualTo(Map.of("notify", "hcat,hbase,mail"));
        assertThat(xml).contains("<!-- </global> <action name=\"old\"> -->", """
                  <credentials>
                    <credential name="hcat" type="ours"/>
                    <credential name="hbase" type="hbase"/>
                  </credentials>
                """);
    }

    @Test
    void aWrongTypeAndAUrlWithoutAPrincipalAreRefused() {
        assertThatThrownBy(() -> secured(shipped("step"), Map.of("oozie.credentials", "hive")))
                .hasMessageContaining("some of hcat, hive2 and hbase");
        assertThatThrownBy(() -> secured(
                        shipped("step"), Map.of("oozie.credentials", "hive2", "HIVE_Setting", "jdbc:hive2://h:1/")))
                .hasMessageContaining(";principal=");
    }
}
