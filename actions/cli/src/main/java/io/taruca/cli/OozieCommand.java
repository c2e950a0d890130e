package io.taruca.cli;

import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.PropertiesFile;
import io.taruca.config.Secrets;
import io.taruca.deploy.Deployment;
import io.taruca.engine.Host;
import io.taruca.io.Location;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import java.util.Properties;

/** A command that puts a table's files on the cluster. */
abstract class OozieCommand extends TableCommand {
    /** The configuration as a launcher will see it, so that its errors show now. */
    Context clusterContext() throws IOException {
        Config local = config();
        local.text(Key.OOZIE_NAME_NODE);

        // Before anything is uploaded.
        tableText();
        settingsText();
        return new Context(ImmutableRequest.builder()
                .config(local)
                .log(log())
                .host(Host.launcher(Collections.emptyMap()))
                .build());
    }

    String tableText() throws IOException {
        return uploadable(locate(tableFile));
    }

    String settingsText() throws IOException {
        Optional<Location> file = settingsLocation();
        return file.isPresent() ? uploadable(file.get()) : "";
    }

    private static String uploadable(Location file) throws IOException {
        Secrets.refuseAmong(
                PropertiesFile.read(file).entries(), file.name() + " is uploaded to where others can read it");
        return file.readText();
    }

    /** The properties of a job with this command's files and options. Deploys whatever is missing. */
    Properties job(Deployment deployment, Context context) throws IOException {
        return job(deployment, context, deployment::deployedOrCopy);
    }

    /** As {@link #job}, for a coordinator, which must follow later deploys and so cannot have copies of its own. */
    Properties lastingJob(Deployment deployment, Context context) throws IOException {
        return job(deployment, context, deployment::deployed);
    }

    private interface Upload {
        Location of(String text, Location deployed) throws IOException;
    }

    private Properties job(Deployment deployment, Context context, Upload upload) throws IOException {
        if (!deployment.hasProduct()) {
            deployment.putProduct(context);
        }
        return deployment.job(
                upload.of(tableText(), deployment.tableFile(context.definition())),
                upload.of(settingsText(), deployment.settingsFile(context.definition())),
                context,
                overrides());
    }
}
