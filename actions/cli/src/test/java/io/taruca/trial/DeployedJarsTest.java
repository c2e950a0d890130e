package io.taruca.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.deploy.JobDefaults;
import io.taruca.io.FileSystems;
import io.taruca.io.Location;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeployedJarsTest {
    @TempDir
    Path dir;

    /** The first release noted no {@code release}. */
    private DeployedJars deploy(String name, String release, String content) throws IOException {
        Location root = new FileSystems(Map.of()).locate(dir.resolve(name).toString());
        Configuration defaults = new Configuration(false);
        defaults.set("coreJars", root.child("lib/core-" + content).uri());
        if (!release.isEmpty()) {
            defaults.set("deployedRelease", release);
        }
        StringWriter xml = new StringWriter();
        defaults.writeXml(xml);
        root.child("workflows/load/config-default.xml").replaceText(xml.toString());
        return new DeployedJars(JobDefaults.read(root));
    }

    @Test
    void jarsThatAreOlderNewerOrOfAnotherBuildAreToldApart() throws IOException {
        DeployedJars own = deploy("own", "0.9.0", "a");

        assertThat(deploy("same", "0.9.0", "a").differenceFrom(own)).isEmpty();
        assertThat(deploy("first", "", "b").differenceFrom(own).orElseThrow())
                .contains("0.1.0, older than this command's 0.9.0", "taruca deploy");
        assertThat(deploy("newer", "0.10.0", "c").differenceFrom(own).orElseThrow())
                .contains("0.10.0, newer than")
                .doesNotContain("taruca deploy");
        assertThat(deploy("rebuilt", "0.9.0", "d").differenceFrom(own).orElseThrow())
                .contains("differ from this command's", "taruca deploy");
    }
}
