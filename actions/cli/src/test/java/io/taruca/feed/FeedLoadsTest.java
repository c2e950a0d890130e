package io.taruca.feed;

import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.ErrorCode;
import io.taruca.journal.LoadRecord;
import io.taruca.step.Context;
import io.taruca.testing.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeedLoadsTest {
    private static final LocalDate DAY = LocalDate.of(2017, 5, 1);

    @TempDir
    Path dir;

    private Warehouse table;

    @BeforeEach
    void define() {
        table = new Warehouse(dir, Warehouse.appending("v int"));
    }

    private FeedLoads loads(String feed, boolean onlyFeed) throws IOException {
        try (Context context = new Context(table.request("any").build())) {
            return new FeedLoads(
                    HandoverTest.feed(Every.DAY, DAY, DAY.plusDays(9))
                            .withName(feed)
                            .withInput(dir + "/in/${YEAR}${MONTH}${DAY}/*.csv"),
                    new LoadHistory(context.journal(), context.definition(), context.log()),
                    onlyFeed);
        }
    }

    private Path file(String name, int value) throws IOException {
        return table.file(name, "p,v\na," + value + "\n");
    }

    @Test
    void aLoadWithADayCountsForItsOwnFeedUntilItIsUndone() throws IOException {
        assertThat(loads("north", false).rows(DAY)).isEqualTo(Handover.Rows.NONE);
        table.run("load", "--day", DAY, "--feed", "north", "--load-id", "A", file("a.csv", 1))
                .succeeded();

        assertThat(loads("north", false).rows(DAY)).isEqualTo(Handover.Rows.LOADED);
        assertThat(loads("north", false).isLoaded(DAY.plusDays(1))).isFalse();
        assertThat(loads("south", false).isLoaded(DAY)).isFalse();
        assertThat(loads("", false).isLoaded(DAY)).isFalse();
        assertThat(loads("north", false).isLoadedSince(DAY, Instant.now().plusSeconds(1)))
                .isFalse();

        table.run("undo", "--load-id", "A").succeeded();
        assertThat(loads("north", false).isLoaded(DAY)).isFalse();
        assertThat(loads("north", false).latest()).isEmpty();
    }

    @Test
    void aLoadThatNamesNoFeedCountsForATablesOnlyFeedOrForTheFeedWhoseInputItRead() throws IOException {
        table.run("load", "--day", DAY, file("a.csv", 1)).succeeded();
        table.run("load", "--load-id", "B", file("in/20170502/b.csv", 2)).succeeded();

        assertThat(loads("north", true).isLoaded(DAY)).isTrue();
        assertThat(loads("north", false).isLoaded(DAY)).isFalse();
        assertThat(loads("north", false).ofInput(DAY.plusDays(1)))
                .map(LoadRecord::loadId)
                .contains("B");
    }

    @Test
    void aLoadOfMoreThanTheDaysInputIsNotOneThatARerunMayReplace() throws IOException {
        table.run("load", "--day", DAY, file("in/20170501/a.csv", 1), file("other.csv", 2))
                .succeeded();

        assertThat(loads("", true).isLoaded(DAY)).isTrue();
        assertThat(loads("", true).ofInput(DAY)).isEmpty();
    }

    @Test
    void aLoadThatIsRefusedOrOnlyValidatedDoesNotCount() throws IOException {
        table.run("load", "--day", DAY, table.file("a.csv", "p,v\na,bad\n")).failedWith(ErrorCode.VALUE_INVALID);
        table.run("validate-partitions", "--day", DAY, file("b.csv", 1)).succeeded();

        assertThat(loads("", true).rows(DAY)).isEqualTo(Handover.Rows.NONE);
    }

    @Test
    void aLoadIsUnfinishedWhileNoLoadHasUpdatedItsCatalog() throws IOException {
        table.run("validate-partitions", "--day", DAY, "--load-id", "A", file("a.csv", 1))
                .succeeded();
        table.run("write", "--load-id", "A").succeeded();
        table.set("Using_SPARK.active", true);
        assertThat(loads("", true).rows(DAY)).isEqualTo(Handover.Rows.UNREGISTERED);

        table.set("Using_SPARK.active", false).run("load", file("b.csv", 2)).succeeded();
        table.set("Using_SPARK.active", true);
        assertThat(loads("", true).rows(DAY)).isEqualTo(Handover.Rows.UNREGISTERED);
    }
}
