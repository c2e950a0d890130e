package io.taruca.deploy;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ContainerMemory;
import java.util.ArrayList;
import java.util.List;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Fits a launcher's heap to its container. Oozie would give the heap four fifths, which leaves too little beside it. */
final class LauncherMemory {
    private static final String MEGABYTES = "launcherMemory";
    /** With Spark at work on a node of many cores: its classes, compiled code, threads and buffers. */
    private static final int BESIDE_HEAP_MB = 450;
    /** The garbage collector's tables come on top, and take one part in so many. */
    private static final int COLLECTORS_SHARE = 20;

    private LauncherMemory() {}

    /**
     * The heap follows the job's property, and is never less than half of it. An admin's own options come later, and so
     * outrank these. A workflow that sizes a launcher in another way is left as it is.
     */
    static void addTo(XmlFile workflow) {
        List<String> sizes = valuesOf(workflow, "oozie.launcher.memory.mb").stream()
                .map(value -> value.getTextContent().trim())
                .collect(toList());
        if (sizes.isEmpty()
                || !sizes.stream().allMatch(("${" + MEGABYTES + "}")::equals)
                || workflow.nodes().stream().anyMatch(node -> XmlFile.isElement(node, "memory.mb"))) {
            return;
        }
        // In kilobytes, since Oozie's division gives a fraction.
        String rest = MEGABYTES + " * " + (1024 - 1024 / COLLECTORS_SHARE) + " - " + 1024 * BESIDE_HEAP_MB;
        String half = MEGABYTES + " * 512";
        String heap = "-Xmx${" + rest + " gt " + half + " ? " + rest + " : " + half + "}k";
        for (Element options : valuesOf(workflow, "oozie.launcher.javaopts")) {
            options.setTextContent(heap + " " + ContainerMemory.JAVA_OPTIONS + " " + options.getTextContent());
        }
    }

    private static List<Element> valuesOf(XmlFile workflow, String property) {
        List<Element> values = new ArrayList<>();
        for (Node node : workflow.nodes()) {
            if (XmlFile.isElement(node, "name") && node.getTextContent().trim().equals(property)) {
                values.addAll(XmlFile.children((Element) node.getParentNode(), "value"));
            }
        }
        return values;
    }
}
