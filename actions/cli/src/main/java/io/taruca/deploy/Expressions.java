package io.taruca.deploy;

/** Pieces of Oozie's expression language. Whatever text they are given stays text. */
final class Expressions {
    private Expressions() {}

    /** For a place outside any expression, where Oozie would evaluate one. */
    static String literal(String text) {
        return text.replace("${", "${'$'}{");
    }

    /** A job property's value, which is empty if it is not set. */
    static String jobProperty(String name) {
        return "wf:conf(" + quoted(name) + ")";
    }

    /** A value that an earlier node has captured. */
    static String output(String node, String name) {
        return "wf:actionData(" + quoted(node) + ")[" + quoted(name) + "]";
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
