package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.Texts;
import io.taruca.data.Vector;
import io.taruca.parse.BadValue;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import javax.annotation.Nullable;

/** Reads objects into rows of vectors, on one thread. A nested value that a column takes whole is kept as its text. */
final class JsonObjects {
    /** How many keys a record may leave out before the next has to be looked up. */
    private static final int GUESSES = 4;

    private final JsonText text;
    private final JsonKeys keys;
    private final Vector[] columns;
    private final Member root;
    /** For each column, the last record that named it. */
    private final long[] namedIn;

    private long records;
    private long objects;
    private @Nullable BadValue fault;

    /** A key at its place in the records. Records mostly have the same keys in the same order. */
    private static final class Member {
        final JsonKeys.Use use;
        final byte[] spelling;
        final Map<String, Member> members = new HashMap<>();
        /** The first key of its last object, and the key that last came after it. */
        @Nullable
        Member first;

        @Nullable
        Member next;

        long lastObject;

        Member(JsonKeys.Use use, byte[] spelling) {
            this.use = use;
            this.spelling = spelling;
        }
    }

    JsonObjects(JsonText text, JsonKeys keys, IntFunction<Vector> vectors) {
        this.text = text;
        this.keys = keys;
        columns = new Vector[keys.width()];
        Arrays.setAll(columns, vectors);
        namedIn = new long[columns.length];
        root = new Member(keys.root(), new byte[0]);
    }

    /** Reads the object at the cursor. Returns why it is no row, though it is JSON, or else null. */
    @Nullable
    BadValue read(int row) throws JsonText.Broken {
        if (text.peek() != '{') {
            throw text.expected("'{'");
        }
        for (Vector column : columns) {
            column.setNull(row);
        }
        keys.lacked.fillRow(columns, row);
        records++;
        fault = null;
        readObject(root, row, 0);
        return fault;
    }

    private void readObject(Member parent, int row, int depth) throws JsonText.Broken {
        long object = ++objects;
        if (!text.enter(depth, '}')) {
            return;
        }
        Member previous = null;
        do {
            Member member = readKey(parent, previous == null ? parent.first : previous.next);
            if (previous == null) {
                parent.first = member;
            } else {
                previous.next = member;
            }
            previous = member;
            if (member.lastObject == object) {
                refuse("has the key " + Texts.value(member.use.path) + " twice", "Remove one of them.");
            }
            member.lastObject = object;
            text.expect(':');
            readValue(member, row, depth + 1);
        } while (text.more('}'));
    }

    private Member readKey(Member parent, @Nullable Member likely) throws JsonText.Broken {
        text.peek();
        Member guess = likely;
        for (int i = 0; i < GUESSES && guess != null; i++) {
            if (text.take(guess.spelling)) {
                return guess;
            }
            guess = guess.next;
        }
        int start = text.offset();
        text.passString();
        return parent.members.computeIfAbsent(
                text.string(start),
                key -> new Member(keys.useOf(parent.use, key), Arrays.copyOfRange(text.bytes, start, text.offset())));
    }

    private void readValue(Member member, int row, int depth) throws JsonText.Broken {
        int first = text.peek();
        int start = text.offset();
        if (first == '{' && member.use.entered) {
            readObject(member, row, depth);
        } else {
            text.passValue(depth);
            if (member.use.notAnObject != null && first != 'n') {
                fault = fault == null ? member.use.notAnObject : fault;
            }
        }
        for (int column : member.use.columns) {
            if (namedIn[column] == records) {
                refuse(
                        "has two keys that are both read as " + Texts.quote(member.use.path),
                        "Remove or rename one of them.");
            }
            namedIn[column] = records;
            if (first == '"') {
                setString(start, columns[column], row);
            } else if (first == 'n') {
                columns[column].setNull(row);
            } else {
                columns[column].setBytes(row, text.bytes, start, text.offset() - start);
            }
        }
    }

    private void setString(int start, Vector to, int row) {
        int spelt = text.offset() - start - 2;
        if (!text.hasEscapes()) {
            to.setBytes(row, text.bytes, start + 1, spelt);
            return;
        }
        int at = to.allot(row, spelt);
        int length = text.unescape(start, to.bytes(), at);
        if (length < 0) {
            refuse(
                    "has a string with half a surrogate pair",
                    "Correct the file: the string was cut inside a character.");
        } else {
            to.set(row, Vector.slice(at, length));
        }
    }

    private void refuse(String problem, String advice) {
        fault = fault == null ? new BadValue(ErrorCode.ROW_MALFORMED, problem, advice) : fault;
    }
}
