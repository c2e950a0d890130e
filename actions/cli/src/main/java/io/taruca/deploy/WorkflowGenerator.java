package io.taruca.deploy;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.taruca.config.CatalogFlags;
import io.taruca.config.CatalogKind;
import io.taruca.journal.StepName;
import io.taruca.oozie.DecisionHints;
import io.taruca.oozie.JobProperties;
import java.util.List;
import java.util.stream.Stream;
import org.w3c.dom.Comment;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/**
 * Writes the parts of a workflow that follow from the table of keys. Comments in the XML mark those parts, and nothing
 * else is touched. Both the checked-in workflows and the deployed ones come from here.
 */
final class WorkflowGenerator {
    private static final String BEGIN = "BEGIN generated properties";
    private static final String END = "END generated properties";
    private static final String CONDITION = "Generated condition for ";

    private final List<String> keys;

    /** {@code keys} are the settings that a job may give as properties. */
    WorkflowGenerator(List<String> keys) {
        this.keys = keys;
    }

    void applyTo(XmlFile workflow) {
        for (Node node : workflow.nodes()) {
            if (isMarker(node, BEGIN)) {
                writeProperties(workflow, node);
            }
            for (CatalogKind catalog : CatalogKind.values()) {
                if (isMarker(node, CONDITION + catalog)) {
                    writeCondition(workflow, node, catalog);
                }
            }
        }
    }

    /** The job properties that would not reach the actions, as in an older workflow that has no markers. */
    List<String> notForwardedBy(XmlFile workflow) {
        List<String> present = workflow.propertyNames();
        return forwarded()
                .filter(name -> !present.contains(JobProperties.ACTION_PREFIX + name))
                .collect(toList());
    }

    private Stream<String> forwarded() {
        return Stream.concat(JobProperties.OF_THE_JOB.stream(), keys.stream());
    }

    private static boolean isMarker(Node node, String words) {
        return node instanceof Comment && node.getNodeValue().trim().startsWith(words);
    }

    private void writeProperties(XmlFile workflow, Node begin) {
        Node parent = begin.getParentNode();
        while (begin.getNextSibling() != null && !isMarker(begin.getNextSibling(), END)) {
            parent.removeChild(begin.getNextSibling());
        }
        Node end = begin.getNextSibling();
        if (end == null) {
            throw workflow.invalid("has the comment '" + BEGIN + "' without '" + END + "' after it.");
        }
        String lineStart = XmlFile.lineStart(begin);
        forwarded().forEach(name -> {
            parent.insertBefore(workflow.text(lineStart), end);
            parent.insertBefore(
                    workflow.property(Expressions.literal(JobProperties.ACTION_PREFIX + name), encodedValue(name)),
                    end);
        });
        parent.insertBefore(workflow.text(lineStart), end);
    }

    private static String encodedValue(String name) {
        String given = Expressions.jobProperty(name);
        String value = name.equals(JobProperties.LOAD_ID) ? "empty " + given + " ? wf:id() : " + given : given;
        return "${urlEncode(" + value + ")}";
    }

    /** Only the case's text is written, so an admin may send it to another node. */
    private void writeCondition(XmlFile workflow, Node marker, CatalogKind catalog) {
        Node next = marker.getNextSibling();
        while (next != null && !(next instanceof Element)) {
            next = next.getNextSibling();
        }
        if (next == null || !XmlFile.isElement(next, "case")) {
            throw workflow.invalid("has the comment '" + CONDITION + catalog + "' without a <case> after it.");
        }
        Stream<String> wasOn = Stream.of(validated(DecisionHints.nameFor(catalog)) + " eq 'true'");
        Stream<String> hasChanged = CatalogFlags.bearingOn(catalog).stream()
                .filter(keys::contains)
                .map(flag -> "trim(" + Expressions.jobProperty(flag) + ") ne " + validated(flag));
        next.setTextContent(Stream.concat(wasOn, hasChanged)
                .collect(joining(XmlFile.lineStart(next) + XmlFile.INDENT + "or ", "${", "}")));
    }

    private static String validated(String name) {
        return Expressions.output(StepName.VALIDATE_PARTITIONS.toString(), name);
    }
}
