package io.taruca.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.taruca.data.Partitions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Reaches many partitions with one request for the folder that they share, where that is cheaper than one each. */
public final class PartitionGroups {
    /** Up to so many are never worth a request that reaches others too. */
    private static final int FEW = 20;

    private final int reachedForOne;
    private final Predicate<String> request;

    /**
     * A request reaches {@code reachedForOne} partitions of a folder at the cost of one alone. {@code request} gets a
     * folder's path, empty for the table's, and returns false if the server refused it. The folders in it are tried then.
     */
    public PartitionGroups(int reachedForOne, Predicate<String> request) {
        this.reachedForOne = reachedForOne;
        this.request = request;
    }

    /** {@code wanted} are among {@code registered}. Returns those that no request has reached. */
    public List<String> reach(Collection<String> wanted, Collection<String> registered) {
        List<String> left = new ArrayList<>();
        reach("", wanted, registered, left);
        return left;
    }

    private void reach(String folder, Collection<String> wanted, Collection<String> registered, List<String> left) {
        if (wanted.size() <= 1) {
            left.addAll(wanted);
            return;
        }
        boolean worthIt = wanted.size() == registered.size()
                || (wanted.size() > FEW && registered.size() / reachedForOne <= wanted.size());
        int depth = Partitions.folders(folder).size() + 1;
        Map<String, List<String>> inside = byFolder(wanted, depth);
        if (inside.size() > 1 && worthIt && request.test(folder)) {
            return;
        }
        Map<String, List<String>> allInside = byFolder(registered, depth);
        inside.forEach((path, some) -> reach(path, some, allInside.getOrDefault(path, Collections.emptyList()), left));
    }

    private static Map<String, List<String>> byFolder(Collection<String> partitions, int depth) {
        return partitions.stream().collect(groupingBy(path -> Partitions.prefix(path, depth), TreeMap::new, toList()));
    }
}
