package io.taruca.feed;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.taruca.journal.InputRecord;
import io.taruca.journal.LoadRecord;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The cure for days that a master or reference table would refuse, since it has later ones. */
final class DaysInOrder {
    private final Coordinator coordinator;
    private final JobTable table;
    private final FeedLoads loads;
    private final Survey survey;

    DaysInOrder(Coordinator coordinator, JobTable table, FeedLoads loads, Survey survey) {
        this.coordinator = coordinator;
        this.table = table;
        this.loads = loads;
        this.survey = survey;
    }

    /** {@code faults} are earliest day first. The first that is overtaken gets the commands for all such. */
    List<Fault> cure(List<Fault> faults) throws IOException {
        List<Fault> overtaken = faults.stream()
                .filter(fault -> !fault.kind().isPending())
                .filter(fault -> loads.after(dayOf(fault)).findAny().isPresent())
                .collect(toList());
        if (overtaken.isEmpty()) {
            return faults;
        }
        Fault first = overtaken.get(0);
        List<LoadRecord> later = loads.after(dayOf(first))
                .filter(load -> !load.sequences().isEmpty())
                .sorted(Comparator.comparing(
                        (LoadRecord load) -> load.sequences().get(0)))
                .collect(toList());
        SortedSet<LocalDate> open = new TreeSet<>();
        overtaken.forEach(fault -> open.add(dayOf(fault)));
        boolean undoable = canBeUndoneAndRerun(later);
        List<Fault> cured = new ArrayList<>(faults);
        cured.replaceAll(fault -> overtaken.contains(fault)
                ? ImmutableFault.copyOf(fault)
                        .withAdvice("The commands for " + dayOf(first) + " load it too.")
                        .withCommands()
                : fault);
        cured.set(
                faults.indexOf(first),
                ImmutableFault.copyOf(first)
                        .withAdvice("The table has later days. "
                                + (undoable
                                        ? "These commands undo them, and load all in order. "
                                        : "They cannot simply be undone, so these commands load all again on top. ")
                                + first.advice())
                        .withCommands(undoable ? undoAndRerun(open, later) : force(open, later)));
        return cured;
    }

    private static LocalDate dayOf(Fault fault) {
        return fault.day().orElseThrow(IllegalArgumentException::new);
    }

    private static LocalDate dayOf(LoadRecord load) {
        return LocalDate.parse(requireNonNull(load.day()));
    }

    /** They must be the table's latest changes, within their retention, and loads of the files that a rerun reads. */
    private boolean canBeUndoneAndRerun(List<LoadRecord> later) {
        if (later.isEmpty()) {
            return false;
        }
        long first = later.get(0).sequences().get(0);
        Instant started = Instant.parse(later.get(0).startedAt());
        return started.plus(table.settings().retention()).isAfter(survey.now())
                && later.stream()
                        .allMatch(load -> dayOf(load).isBefore(coordinator.nextDay())
                                && loads.readsInputOf(dayOf(load)).test(load))
                && table.history()
                        .since(started)
                        .filter(other -> !other.status().equals("undo") && !later.contains(other))
                        .noneMatch(other -> other.sequences().stream().anyMatch(sequence -> sequence > first));
    }

    private List<String> undoAndRerun(SortedSet<LocalDate> open, List<LoadRecord> later) throws IOException {
        List<String> commands = new ArrayList<>();
        TreeSet<LocalDate> days = new TreeSet<>(open);
        for (LoadRecord load : later) {
            commands.add(0, survey.commands().undo(coordinator.properties(), load.loadId()));
            days.add(dayOf(load));
        }
        days.forEach(day -> commands.add(survey.commands().rerun(coordinator.id(), "--day", day)));
        return commands;
    }

    private List<String> force(SortedSet<LocalDate> open, List<LoadRecord> later) throws IOException {
        TreeMap<LocalDate, List<String>> inputs = new TreeMap<>();
        later.forEach(load -> inputs.put(dayOf(load), inputsOf(load)));
        open.forEach(day -> inputs.put(day, scheduledInput(day)));
        List<String> commands = new ArrayList<>();
        for (LocalDate day : inputs.keySet()) {
            commands.add(survey.commands()
                    .submit(coordinator.properties(), Optional.of(day), requireNonNull(inputs.get(day)), "--force"));
        }
        return commands;
    }

    private List<String> inputsOf(LoadRecord load) {
        return loads.readsInputOf(dayOf(load)).test(load)
                ? scheduledInput(dayOf(load))
                : load.inputs().stream().map(InputRecord::uri).collect(toList());
    }

    /** To submit, a path without a scheme is a local one. */
    private List<String> scheduledInput(LocalDate day) {
        String input = Feed.dated(coordinator.feed().input(), day);
        return Collections.singletonList(
                input.startsWith("/") ? coordinator.properties().getProperty("nameNode") + input : input);
    }
}
