package io.taruca.trial;

import io.taruca.deploy.XmlFile;
import io.taruca.io.Location;
import io.taruca.journal.StepName;
import io.taruca.oozie.CreateMetadataHiveMain;
import io.taruca.oozie.CreateMetadataSparkMain;
import io.taruca.oozie.JobProperties;
import io.taruca.oozie.TrialMain;
import io.taruca.oozie.ValidatePartitionsMain;
import io.taruca.oozie.WriteMain;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Turns the load workflow into a trial of it. Its nodes keep their jars, credentials and options, and whatever an admin
 * has added to them, but run side by side and only try what their steps need.
 */
final class TrialWorkflow {
    /** It does not begin as the names of loads do. */
    private static final String NAME = "check-taruca-${jobName}";

    private static final String FORK = "fork";
    private static final String JOIN = "join";
    private static final String END = "end";

    private TrialWorkflow() {}

    /** Leaves one node for each of {@code steps}, named for it. Each reports into {@code reports}. */
    static void rewrite(XmlFile workflow, List<StepName> steps, Location reports) throws IOException {
        Element root = workflow.root();
        Map<StepName, Element> actions = new LinkedHashMap<>();
        steps.forEach(step -> actions.put(step, actionOf(workflow, step)));
        for (Node node : workflow.nodes()) {
            if (node.getParentNode() == root && !isAny(node, "parameters", "global", "credentials")) {
                root.removeChild(node);
            }
        }
        root.setAttribute("name", NAME);
        append(workflow, root, "start").setAttribute("to", FORK);
        Element fork = append(workflow, root, "fork");
        fork.setAttribute("name", FORK);
        for (Map.Entry<StepName, Element> action : actions.entrySet()) {
            append(workflow, fork, "path").setAttribute("start", action.getKey().toString());
            rewrite(workflow, workflow.appendLine(root, action.getValue()), action.getKey(), reports);
        }
        Element join = append(workflow, root, "join");
        join.setAttribute("name", JOIN);
        join.setAttribute("to", END);
        append(workflow, root, "end").setAttribute("name", END);
    }

    private static Element actionOf(XmlFile workflow, StepName step) {
        String main = mainOf(step).getName();
        return XmlFile.children(workflow.root(), "action").stream()
                .filter(action -> XmlFile.child(action, "java")
                        .flatMap(java -> XmlFile.child(java, "main-class"))
                        .filter(named -> named.getTextContent().trim().equals(main))
                        .isPresent())
                .findFirst()
                .orElseThrow(() -> workflow.invalid("has no action that runs " + main + "."));
    }

    private static Class<?> mainOf(StepName step) {
        switch (step) {
            case VALIDATE_PARTITIONS:
                return ValidatePartitionsMain.class;
            case WRITE:
                return WriteMain.class;
            case CREATE_METADATA_SPARK:
                return CreateMetadataSparkMain.class;
            case CREATE_METADATA_HIVE:
                return CreateMetadataHiveMain.class;
            default:
                throw new IllegalArgumentException(step + " has no trial");
        }
    }

    private static void rewrite(XmlFile workflow, Element action, StepName step, Location reports) throws IOException {
        action.setAttribute("name", step.toString());
        action.setAttribute("retry-max", "0");
        Element java = only(workflow, action, "java");
        // An admin's <prepare> would delete real folders, and an SLA would raise real alarms.
        for (Node node : workflow.nodes()) {
            if ((node.getParentNode() == java && isAny(node, "prepare", "capture-output"))
                    || (node.getParentNode() == action && isAny(node, "info"))) {
                node.getParentNode().removeChild(node);
            }
        }
        only(workflow, action, "ok").setAttribute("to", JOIN);
        only(workflow, action, "error").setAttribute("to", JOIN);
        Element main = only(workflow, java, "main-class");
        main.setTextContent(TrialMain.class.getName());
        Optional<Element> own = XmlFile.child(java, "configuration");
        Element configuration =
                own.isPresent() ? own.get() : (Element) java.insertBefore(workflow.element("configuration"), main);
        workflow.appendLine(configuration, property(workflow, TrialMain.STEP, step.toString()));
        workflow.appendLine(configuration, property(workflow, TrialMain.REPORTS, reports.uri()));
    }

    private static Element property(XmlFile workflow, String name, String value) throws IOException {
        return workflow.property(JobProperties.ACTION_PREFIX + name, URLEncoder.encode(value, "UTF-8"));
    }

    private static boolean isAny(Node node, String... tags) {
        return Arrays.stream(tags).anyMatch(tag -> XmlFile.isElement(node, tag));
    }

    private static Element append(XmlFile workflow, Element parent, String tag) {
        return workflow.appendLine(parent, workflow.element(tag));
    }

    private static Element only(XmlFile workflow, Element parent, String tag) {
        return XmlFile.child(parent, tag).orElseThrow(() -> workflow.invalid("has an action without <" + tag + ">."));
    }
}
