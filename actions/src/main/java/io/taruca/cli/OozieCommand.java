package io.taruca.cli;

import io.taruca.config.Config;
import io.taruca.config.Key;
import io.taruca.config.Settings;
import io.taruca.fs.Location;
import io.taruca.oozie.Deployment;
import io.taruca.spark.Host;
import io.taruca.step.Context;
import io.taruca.step.ImmutableRequest;
import io.taruca.table.TableReader;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;

/** A command that puts a table's files on the cluster. */
abstract class OozieCommand extends TableCommand {
    /** The configuration as a launcher will see it, so that its errors show now. */
    Context clusterContext() throws IOException {
        Config local = config();
        Map<String, String> values = new TreeMap<>(local.values());
        values.putIfAbsent("hadoop.fs.defaultFS", local.text(Key.OOZIE_NAME_NODE));
        TableReader.read(new Settings(local));
        local.check();
        return new Context(ImmutableRequest.builder()
                .config(Config.of(values))
                .log(log())
                .host(Host.launcher(Collections.emptyMap()))
                .build());
    }

    String tableText() throws IOException {
        return locate(tableFile).readText();
    }

    String settingsText() throws IOException {
        Optional<Location> file = settingsLocation();
        return file.isPresent() ? file.get().readText() : "";
    }

    /** The properties of a job with this command's files and options. Deploys whatever is missing. */
    Properties job(Deployment deployment, Context context) throws IOException {
        if (!deployment.hasProduct()) {
            deployment.putProduct();
        }
        return deployment.job(
                deployment.deployedOrCopy(tableText(), deployment.tableFile(context.table())),
                deployment.deployedOrCopy(settingsText(), deployment.settingsFile(context.table())),
                context,
                overrides());
    }
}
