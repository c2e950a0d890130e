package io.taruca.cli;

import io.taruca.deploy.Deployment;
import io.taruca.step.Context;
import java.io.IOException;
import java.util.TreeMap;
import picocli.CommandLine.Command;

@Command(description = "Puts the workflows, jars, settings and a table's definition on HDFS.")
final class DeployCommand extends OozieCommand {
    @Override
    void run() throws IOException {
        try (Context context = clusterContext()) {
            Deployment deployment = new Deployment(context.settings(), log());
            deployment.putProduct(context);
            deployment.put(tableText(), deployment.tableFile(context.definition()));
            deployment.put(settingsText(), deployment.settingsFile(context.definition()));
            log().info("Deployed " + context.definition().qualifiedName()
                    + ". For the stock Oozie command line, put these in job.properties:");
            new TreeMap<>(job(deployment, context)).forEach((key, value) -> out().println(key + "=" + value));
        }
    }
}
