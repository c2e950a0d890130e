package io.taruca.deploy;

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
    private static String secured(String workflow, Map<String, String> settings) throws IOException {
        return new Credentials(new Settings(Config.of(settings)), new FileSystems(Map.of()))
                .addTo(Files.readString(Warehouse.HOME.resolve("workflows/" + workflow + "/workflow.xml")));
    }

    @Test
    void withoutTheSettingAWorkflowNamesNoCredential() throws IOException {
        assertThat(secured("load", Map.of())).doesNotContain("<credential", "cred=");
    }

    @Test
    void eachCatalogsNodeAsksForItsOwnServersTokenAndNoSecretIsDeclared(@TempDir Path dir) throws IOException {
        Path url = Files.writeString(
                dir.resolve("url"),
                "jdbc:hive2://h:1/db;ssl=true;trustStorePassword=s3#c?ret;principal=hive/_HOST@R;httpPath=a&${b}");

        String xml = secured("load", Map.of("oozie.credentials", "HIVE2, hcat", "HIVE_Setting.file", url.toString()));

        assertThat(xml)
                .contains(
                        "\"create-metadata-spark\" cred=\"hcat\"",
                        "\"create-metadata-hive\" cred=\"hive2\"",
                        "\"write\" cred=\"hcat,hive2\"")
                .contains(
                        "<value>jdbc:hive2://h:1/db;ssl=true;httpPath=a&amp;${&apos;$&apos;}{b}</value>",
                        "<value>hive/_HOST@R</value>")
                .doesNotContain("s3", "?ret");
    }

    @Test
    void aWrongTypeAndAUrlWithoutAPrincipalAreRefused() {
        assertThatThrownBy(() -> secured("step", Map.of("oozie.credentials", "hive")))
                .hasMessageContaining("some of hcat, hive2 and hbase");
        assertThatThrownBy(() ->
                        secured("step", Map.of("oozie.credentials", "hive2", "HIVE_Setting", "jdbc:hive2://h:1/")))
                .hasMessageContaining(";principal=");
    }
}
