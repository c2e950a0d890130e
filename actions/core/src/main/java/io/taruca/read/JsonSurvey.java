package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import javax.annotation.Nullable;

/** The keys that some JSON records have at any depth, in the order of their first appearance. For one thread. */
final class JsonSurvey {
    /** No path is followed deeper, so that the names stay short. */
    private static final int MAX_PATH = 4096;

    /** One key, with what its values have been. */
    static final class Key {
        final String path;
        final Map<String, Key> members = new LinkedHashMap<>();
        /** Whether it has had a value that is neither an object nor null. */
        boolean plain;
        /** Whether it has had a number or a boolean. */
        boolean unquoted;
        /** Whether it has had too many members to tell apart, as an object has that is keyed by ids. */
        boolean crowded;

        private int order;
        /** The keys of the objects in its array, if it is a key of the first record. */
        private @Nullable Key elements;

        private Key(String path) {
            this.path = path;
        }
    }

    private final Key root = new Key("");
    private final int mostMembers;
    private int keys;
    private long records;

    /** A nested object with more than {@code mostMembers} different keys is taken whole. */
    JsonSurvey(int mostMembers) {
        this.mostMembers = mostMembers;
    }

    /** Adds the object at the cursor. The keys before a fault count. */
    void add(JsonText text) throws JsonText.Broken {
        if (text.peek() != '{') {
            throw text.expected("'{'");
        }
        records++;
        addMembers(text, root, 0);
    }

    private void addMembers(JsonText text, Key parent, int depth) throws JsonText.Broken {
        if (!text.enter(depth, '}')) {
            return;
        }
        do {
            text.peek();
            int start = text.offset();
            text.passString();
            Key key = parent.members.computeIfAbsent(text.string(start), name -> {
                Key added = new Key(parent.path.isEmpty() ? name : parent.path + "." + name);
                added.order = keys++;
                return added;
            });
            text.expect(':');
            addValue(text, key, depth + 1);
        } while (text.more('}'));
    }

    private void addValue(JsonText text, Key key, int depth) throws JsonText.Broken {
        int first = text.peek();
        key.plain |= first != '{' && first != 'n' && first != JsonText.END;
        key.unquoted |= "{[\"n".indexOf(first) < 0;
        if (first == '{' && !key.crowded && key.path.length() < MAX_PATH) {
            addMembers(text, key, depth);
            if (key.members.size() > mostMembers) {
                key.crowded = true;
                key.members.clear();
            }
        } else if (first == '[' && records == 1) {
            addElements(text, key, depth);
        } else {
            text.passValue(depth);
        }
    }

    private void addElements(JsonText text, Key key, int depth) throws JsonText.Broken {
        for (boolean more = text.enter(depth, ']'); more; more = text.more(']')) {
            if (key.elements == null && text.peek() == '{') {
                key.elements = new Key("");
                addMembers(text, key.elements, depth + 1);
            } else {
                text.passValue(depth + 1);
            }
        }
    }

    long records() {
        return records;
    }

    /** An object comes before its members. */
    void forEachKey(Consumer<Key> action) {
        keys(key -> true).forEach(action);
    }

    /** The keys whose values a column takes whole: all but those that held only objects with members. */
    List<Key> leaves() {
        return keys(key -> !key.plain).stream()
                .filter(key -> key.plain || key.members.isEmpty())
                .collect(toList());
    }

    private List<Key> keys(Predicate<Key> entered) {
        List<Key> all = new ArrayList<>(root.members.values());
        for (int i = 0; i < all.size(); i++) {
            if (entered.test(all.get(i))) {
                all.addAll(all.get(i).members.values());
            }
        }
        all.sort((left, right) -> left.order - right.order);
        return all;
    }

    /** The paths of the keys that have a dot of their own. */
    List<String> keysWithDots() {
        List<Key> parents = keys(key -> true);
        parents.add(root);
        return parents.stream()
                .flatMap(parent -> parent.members.entrySet().stream())
                .filter(member -> member.getKey().contains("."))
                .map(member -> member.getValue().path)
                .collect(toList());
    }

    /** Refuses the file if its first record has an array of objects whose keys {@code areTheRows} accepts. */
    void refuseWrapper(InputFile file, Predicate<List<String>> areTheRows) {
        forEachKey(key -> {
            if (key.elements != null && areTheRows.test(pathsIn(key.elements))) {
                String filter = key.path.matches("[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)*") ? key.path : "KEY";
                throw file.error(
                        ErrorCode.INPUT_UNSUPPORTED,
                        "has an object that wraps its rows, which are in " + Texts.quote(key.path) + ".",
                        "Have that array sent alone, or take it out, as jq -c '." + filter + "[]' does.");
            }
        });
    }

    private static List<String> pathsIn(Key object) {
        List<String> paths = new ArrayList<>();
        for (Key member : object.members.values()) {
            paths.add(member.path);
            paths.addAll(pathsIn(member));
        }
        return paths;
    }
}
