package io.taruca.feed;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.deploy.Deployment;
import io.taruca.deploy.XmlFile;
import io.taruca.io.Location;
import java.io.IOException;
import org.w3c.dom.Element;

/** The XML that a feed's coordinator runs: the deployed one, with a dataset for each further flag. */
final class CoordinatorFile {
    private CoordinatorFile() {}

    /** Uploads it if need be. Oozie keeps its own copy once the coordinator has started. */
    static Location of(Feed feed, Deployment deployment) throws IOException {
        Location deployed = deployment.application("daily").child("coordinator.xml");
        if (feed.every() != Every.DAY || !feed.skippedDays().isEmpty()) {
            requireSkipping(deployed);
            requireSkipping(
                    deployment.application(feed.oneLauncher() ? "step" : "load").child("workflow.xml"));
        }
        int flags = feed.after().size();
        if (flags == 0) {
            return deployed;
        }
        Location longer = deployed.parent().child("coordinator-after-" + flags + ".xml");
        deployment.put(withFlags(XmlFile.parse(deployed.toString(), deployed.readText()), flags), longer);
        return longer;
    }

    /** A file that an admin has kept from the first release would load the days that it should skip. */
    private static void requireSkipping(Location file) throws IOException {
        if (!file.readText().contains("skipDay")) {
            throw new TarucaException(
                    ErrorCode.CONFIG_INVALID,
                    file + " is from an earlier release, and cannot skip a day.",
                    "Make your edits again in the file from Taruca's package, and deploy.");
        }
    }

    /** The paths stay job properties, so no user's text gets into the XML. */
    static String withFlags(XmlFile coordinator, int flags) {
        Element dataset = child(coordinator, child(coordinator, coordinator.root(), "datasets"), "dataset");
        Element event = child(coordinator, child(coordinator, coordinator.root(), "input-events"), "data-in");
        for (int i = 1; i <= flags; i++) {
            String name = FeedProperties.AFTER + i;
            dataset = coordinator.duplicate(dataset);
            dataset.setAttribute("name", name);
            child(coordinator, dataset, "uri-template").setTextContent("${" + name + "}");
            event = coordinator.duplicate(event);
            event.setAttribute("name", name);
            event.setAttribute("dataset", name);
        }
        return coordinator.toText();
    }

    private static Element child(XmlFile file, Element parent, String tag) {
        return XmlFile.child(parent, tag).orElseThrow(() -> file.invalid("has no <" + tag + ">."));
    }
}
