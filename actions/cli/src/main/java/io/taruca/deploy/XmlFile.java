package io.taruca.deploy;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** An Oozie application's XML, parsed for editing. Its comments and indentation survive. */
public final class XmlFile {
    static final String INDENT = "  ";

    private final String name;
    private final Document document;

    private XmlFile(String name, Document document) {
        this.name = name;
        this.document = document;
    }

    /** {@code name} is for messages. A DTD is refused, so no entity can bring in another file. */
    public static XmlFile parse(String name, String text) throws IOException {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
            factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
            DocumentBuilder parser = factory.newDocumentBuilder();
            // The parser's own handler would also print each error.
            parser.setErrorHandler(new DefaultHandler());
            return new XmlFile(name, parser.parse(new InputSource(new StringReader(text))));
        } catch (SAXParseException e) {
            throw invalid(name, "cannot be read as XML at line " + e.getLineNumber() + ": " + e.getMessage());
        } catch (SAXException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** {@code problem} is the rest of a sentence that starts with the file's name. */
    public TarucaException invalid(String problem) {
        return invalid(name, problem);
    }

    private static TarucaException invalid(String name, String problem) {
        return new TarucaException(
                ErrorCode.CONFIG_INVALID,
                name + " " + problem,
                "Fix the file, or restore it from Taruca's package, and deploy again.");
    }

    public Element root() {
        return document.getDocumentElement();
    }

    /** Every node, in the order of the text. */
    public List<Node> nodes() {
        List<Node> nodes = new ArrayList<>();
        collect(document, nodes);
        return nodes;
    }

    private static void collect(Node parent, List<Node> nodes) {
        for (Node child : children(parent)) {
            nodes.add(child);
            collect(child, nodes);
        }
    }

    private static List<Node> children(Node parent) {
        List<Node> children = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            children.add(child);
        }
        return children;
    }

    public static List<Element> children(Element parent, String tag) {
        return children(parent).stream()
                .filter(child -> isElement(child, tag))
                .map(Element.class::cast)
                .collect(toList());
    }

    public static Optional<Element> child(Element parent, String tag) {
        return children(parent, tag).stream().findFirst();
    }

    public static boolean isElement(Node node, String tag) {
        return node instanceof Element && tag.equals(node.getLocalName());
    }

    /** The names of the {@code <property>} elements, wherever they are. */
    List<String> propertyNames() {
        return nodes().stream()
                .filter(node -> isElement(node, "name") && isElement(node.getParentNode(), "property"))
                .map(node -> node.getTextContent().trim())
                .collect(toList());
    }

    /** A new element in the file's namespace. */
    public Element element(String tag) {
        Element element = document.createElementNS(root().getNamespaceURI(), tag);
        element.setPrefix(root().getPrefix());
        return element;
    }

    /** A new {@code <property>} on one line. Oozie evaluates both texts as {@link Expressions}. */
    public Element property(String key, String value) {
        Element property = element("property");
        property.appendChild(element("name")).appendChild(text(key));
        property.appendChild(element("value")).appendChild(text(value));
        return property;
    }

    /** Without the characters that XML 1.0 cannot hold, even escaped. */
    Text text(String text) {
        StringBuilder kept = new StringBuilder();
        text.codePoints().filter(XmlFile::isAllowed).forEach(kept::appendCodePoint);
        return document.createTextNode(kept.toString());
    }

    private static boolean isAllowed(int code) {
        return code < ' '
                ? code == '\t' || code == '\n' || code == '\r'
                : Character.getType(code) != Character.SURROGATE && code != 0xFFFE && code != 0xFFFF;
    }

    /** A line break, and the indentation of a node that lies as deep as this one. */
    static String lineStart(Node node) {
        return node.getParentNode() instanceof Element ? lineStart(node.getParentNode()) + INDENT : "\n";
    }

    /** Adds a last child on a line of its own. {@code parent} must be in the file already. */
    public Element appendLine(Element parent, Element child) {
        Node last = parent.getLastChild();
        Node closing = last instanceof Text ? last : parent.appendChild(text(lineStart(parent)));
        parent.insertBefore(text(lineStart(parent) + INDENT), closing);
        parent.insertBefore(child, closing);
        return child;
    }

    /** Puts a copy of an element after it, on a line of its own. */
    public Element duplicate(Element original) {
        Element copy = (Element) original.cloneNode(true);
        Node next = original.getNextSibling();
        original.getParentNode().insertBefore(text(lineStart(original)), next);
        original.getParentNode().insertBefore(copy, next);
        return copy;
    }

    public String toText() {
        StringWriter text = new StringWriter().append("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        try {
            Transformer writer = TransformerFactory.newInstance().newTransformer();
            writer.setOutputProperty(OutputKeys.OMIT_XML_DECLARATION, "yes");
            // One by one, since a parser keeps no line breaks outside the root.
            for (Node node : children(document)) {
                writer.transform(new DOMSource(node), new StreamResult(text));
                text.append('\n');
            }
        } catch (TransformerException e) {
            throw new IllegalStateException(e);
        }
        return text.toString();
    }
}
