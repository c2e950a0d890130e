package io.taruca.step;

import io.taruca.config.CatalogKind;
import io.taruca.io.Location;
import io.taruca.journal.Change;
import io.taruca.journal.Head;
import io.taruca.journal.ImmutableHead;
import io.taruca.journal.LoadRecord;
import io.taruca.journal.Plan;
import io.taruca.publish.Changes;
import io.taruca.read.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a load would do. It stages in a temporary folder, and changes nothing. */
public final class Preview {
    private Preview() {}

    public static LoadRecord of(Context context) throws IOException {
        Map<CatalogKind, Set<String>> elsewhere = Preflight.check(context);
        List<InputFile> files = context.inputFiles();
        if (Reruns.publishedAlready(context, files)) {
            return context.record().asSkipped();
        }
        Location temporary = context.services()
                .fileSystems()
                .locate(Files.createTempDirectory("taruca-plan-").toString());
        Location folder = temporary.child("staging");
        try {
            Plan plan = new Stager(context, folder, null, temporary)
                    .stage(files, context.settings().force());
            if (plan.appends() && !plan.forced()) {
                context.appendedFiles().loadsOf(plan.inputs());
            }
            Head head = context.journal().head();
            Change change = new Changes(context.journal(), context.table().operations(plan.schema()))
                    .of(
                            plan,
                            elsewhere.isEmpty()
                                    ? head
                                    : ImmutableHead.copyOf(head).withElsewhere(elsewhere),
                            context.now());
            return context.runLog()
                    .addTo(context.newRecord(context.loadId(), context.now()))
                    .withDay(plan.day())
                    .withStage(plan.skipsEveryFile() ? LoadRecord.Stage.SKIPPED : LoadRecord.Stage.STAGED)
                    .withEngine(plan.engine())
                    .withInputs(plan.inputs())
                    .withCounts(plan.counts())
                    .withPartitions(change.partitions());
        } finally {
            temporary.delete();
        }
    }
}
