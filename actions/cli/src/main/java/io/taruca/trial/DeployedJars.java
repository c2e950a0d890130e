package io.taruca.trial;

import static java.util.stream.Collectors.toList;

import io.taruca.deploy.JobDefaults;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The jars that a deployed workflow gives its launchers. */
public final class DeployedJars {
    private final JobDefaults deployed;

    DeployedJars(JobDefaults deployed) {
        this.deployed = deployed;
    }

    /** How these differ from the command's {@code own}, and what to do. Empty if they are the same. */
    public Optional<String> differenceFrom(DeployedJars own) {
        if (names().equals(own.names())) {
            return Optional.empty();
        }
        int order = deployed.compareReleaseTo(own.deployed.release());
        String which = order == 0
                ? "The deployed jars differ from this command's."
                : "The deployed jars are of release " + deployed.release() + ", " + (order < 0 ? "older" : "newer")
                        + " than this command's " + own.deployed.release() + ".";
        return Optional.of(which + " The trial has run this command's, and loads run the deployed ones. "
                + (order > 0 ? "Check with that release." : "Run 'taruca deploy'."));
    }

    /** Each set's folder is named for its content. */
    private List<String> names() {
        return Stream.of("coreJars", "sparkJars")
                .flatMap(set ->
                        Stream.of(deployed.properties().getProperty(set, "").split(",")))
                .map(uri -> StringUtils.substringAfterLast(uri, "/"))
                .collect(toList());
    }
}
