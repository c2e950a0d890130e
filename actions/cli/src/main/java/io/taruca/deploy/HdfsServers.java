package io.taruca.deploy;

import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.oozie.JobProperties;
import io.taruca.step.Context;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** The file systems whose tokens a launcher gets. Left to itself, Oozie fetches only that of the job's name node. */
final class HdfsServers {
    static final String JOB_PROPERTY = "hdfsServers";

    /** It has no backslash and no quote, so it can stand in an expression, and what it finds can stand in XML. */
    private static final String SERVER = "((?i:hdfs|viewfs|s?webhdfs)://[-A-Za-z0-9_.:]+)";

    private static final Pattern IN_SETTING = Pattern.compile(SERVER + "(/|$)");
    private static final Pattern IN_SITES_LIST = Pattern.compile("([\\w+.-]+://[\\w.:@-]+)(/|$)");

    /** Takes a whole line of the input, and keeps its server if it has one. */
    static final String INPUT_LINE = "(?dm)^(?:" + SERVER + "/)?.*(?s:.)?";

    private HdfsServers() {}

    /** The job property: those of the table, its markers and the other paths among its settings, and those that the site lists. */
    static String of(Context context) {
        Config config = context.settings().config();
        Configuration site = new Configuration(context.services().fileSystems().hadoop());
        site.addResource("mapred-site.xml");
        List<String> values = new ArrayList<>();
        values.add(site.get("fs.defaultFS"));
        for (Key key : Key.values()) {
            config.stated(key).ifPresent(values::add);
        }
        values.addAll(config.withPrefix("spark.").values());
        Set<String> servers = new LinkedHashSet<>();
        collect(IN_SETTING, values, servers);
        collect(IN_SITES_LIST, site.getTrimmedStringCollection(JobProperties.HADOOP_HDFS_SERVERS), servers);
        return String.join(",", servers);
    }

    private static void collect(Pattern pattern, Iterable<String> values, Set<String> servers) {
        for (String value : values) {
            Matcher server = pattern.matcher(value);
            if (server.lookingAt()) {
                servers.add(server.group(1));
            }
        }
    }

    /**
     * Has every action ask for the listed ones, and for those of its input, however the job was started. A job that
     * lists none keeps the list of the Oozie server's own settings. So does a workflow that sets one itself.
     */
    static void addTo(XmlFile workflow) {
        if (workflow.propertyNames().contains(JobProperties.HADOOP_HDFS_SERVERS)) {
            return;
        }
        String listed = Expressions.jobProperty(JOB_PROPERTY);
        String name = "${empty " + listed + " ? '" + JobProperties.ACTION_PREFIX + JOB_PROPERTY + "' : '"
                + JobProperties.HADOOP_HDFS_SERVERS + "'}";
        String value = "${" + Expressions.jobProperty("nameNode") + "},${" + listed + "},${replaceAll("
                + Expressions.jobProperty("input") + ", '" + INPUT_LINE + "', '$1,')}";
        XmlFile.child(workflow.root(), "global")
                .flatMap(global -> XmlFile.child(global, "configuration"))
                .ifPresent(configuration -> workflow.appendLine(configuration, workflow.property(name, value)));
    }
}
