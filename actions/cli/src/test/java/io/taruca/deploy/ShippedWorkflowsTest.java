package io.taruca.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.config.ForwardedKeys;
import io.taruca.config.Key;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the files in {@code workflows} to the table of keys, and rewrites them when asked. */
class ShippedWorkflowsTest {
    private static final String COMMAND = "mvn -q -Dquick -pl actions/cli -am test -Dtest=ShippedWorkflowsTest"
            + " -Dsurefire.failIfNoSpecifiedTests=false -Dtaruca.rewriteWorkflows";
    private static final Path FOLDER = Warehouse.HOME.resolve("workflows");

    @BeforeAll
    static void rewriteIfAsked() throws IOException {
        if (Boolean.getBoolean("taruca.rewriteWorkflows")) {
            for (Map.Entry<Path, String> file : generated(ForwardedKeys.all()).entrySet()) {
                Files.writeString(file.getKey(), file.getValue());
            }
        }
    }

    private static XmlFile xml(Path file) throws IOException {
        return XmlFile.parse(file.toString(), Files.readString(file));
    }

    /** What each file that has a generated part should hold. */
    private static Map<Path, String> generated(List<String> keys) throws IOException {
        Map<Path, String> texts = new TreeMap<>();
        for (String name : List.of("load", "step")) {
            Path file = FOLDER.resolve(name + "/workflow.xml");
            XmlFile workflow = xml(file);
            WorkflowGenerator generator = new WorkflowGenerator(keys);
            generator.applyTo(workflow);
            assertThat(generator.notForwardedBy(workflow))
                    .as("%s lacks its markers", file)
                    .isEmpty();
            texts.put(file, workflow.toText());
            Path job = file.resolveSibling("job.properties");
            texts.put(job, JobPropertiesFile.withKeys(Files.readString(job), keys));
        }
        List<String> setByCoordinator =
                xml(FOLDER.resolve("daily/coordinator.xml")).propertyNames();
        List<String> leftToTheJob =
                keys.stream().filter(key -> !setByCoordinator.contains(key)).toList();
        Path job = FOLDER.resolve("daily/job.properties");
        texts.put(job, JobPropertiesFile.withKeys(Files.readString(job), leftToTheJob));
        return texts;
    }

    /** A new format must need no edit here: deploy adds its flags. So a flag that no file names yet is not missed. */
    private static List<String> requiredKeys() throws IOException {
        StringBuilder shipped = new StringBuilder();
        for (Path file : generated(ForwardedKeys.all()).keySet()) {
            shipped.append(Files.readString(file));
        }
        return ForwardedKeys.all().stream()
                .filter(key -> Key.named(key).isPresent() || shipped.indexOf("#" + key + "=") >= 0)
                .toList();
    }

    @Test
    void theGeneratedPartsAreUpToDate() throws IOException {
        for (Map.Entry<Path, String> file : generated(requiredKeys()).entrySet()) {
            assertThat(file.getKey())
                    .as("%s is stale. Run: %s", Warehouse.HOME.relativize(file.getKey()), COMMAND)
                    .hasContent(file.getValue());
        }
    }

    @Test
    void theManualGivesTheCommand() throws IOException {
        assertThat(Files.readString(Warehouse.HOME.resolve("docs/deploying.md")))
                .containsIgnoringWhitespaces(COMMAND.replace(" -Dsurefire", " \\ -Dsurefire"));
    }
}
