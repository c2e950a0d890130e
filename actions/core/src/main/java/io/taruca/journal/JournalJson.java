package io.taruca.journal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.taruca.common.Json;
import io.taruca.common.Texts;
import io.taruca.io.Location;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The journal's files. The first release calls a field that it does not know damage, and reads only a file's first line.
 * So that line has the fields of format 1 alone, and a second line has everything. Readers take the last line, and pass
 * over fields that they do not know.
 */
public final class JournalJson {
    /** Every field added since. A file that the first release writes again loses them, so each needs a safe default. */
    private static final List<String> LATER_FIELDS = Arrays.asList(
            "archiveEntry",
            "base",
            "bounds",
            "bytes",
            "command",
            "day",
            "days",
            "feed",
            "fieldIds",
            "formerShape",
            "given",
            "headSha256",
            "linesLeftOut",
            "maintenance",
            "markerEdit",
            "previousShape",
            "reach",
            "reached",
            "refusedFiles",
            "rewritten",
            "rowsFiltered",
            "settings",
            "spellings",
            "standingFields",
            "successors",
            "supersedes",
            "tableSchema",
            "warnings");

    private JournalJson() {}

    /** Has Jackson study the journal's classes on another thread, while a process that has just started uses only one. */
    public static void prepare() {
        Thread thread = new Thread(
                () -> {
                    for (Class<?> type : Arrays.asList(
                            ImmutableHead.class,
                            ImmutablePlan.class,
                            ImmutableLoadRecord.class,
                            ImmutableChange.class)) {
                        Json.MAPPER.canSerialize(type);
                        Json.MAPPER.canDeserialize(Json.MAPPER.constructType(type.getSuperclass()));
                    }
                },
                "taruca-prepare");
        thread.setDaemon(true);
        thread.start();
    }

    static String write(Object value) {
        JsonNode whole = Json.MAPPER.valueToTree(value);
        String last = Json.write(whole);
        return removeLaterFields(whole) ? Json.write(whole) + "\n" + last : last;
    }

    /** Returns whether there were any. */
    private static boolean removeLaterFields(JsonNode node) {
        boolean removed = false;
        if (node.isObject()) {
            for (String name : LATER_FIELDS) {
                removed |= ((ObjectNode) node).remove(name) != null;
            }
        }
        for (JsonNode child : node) {
            removed |= removeLaterFields(child);
        }
        return removed;
    }

    /** Empty if there is no such file. */
    public static <T> Optional<T> read(Location file, Class<T> type) throws IOException {
        try {
            return Optional.of(parse(file.readText(), file, type));
        } catch (FileNotFoundException | NoSuchFileException e) {
            return Optional.empty();
        } catch (CharacterCodingException e) {
            throw damaged(file, e);
        }
    }

    static <T> T parse(String content, Location file, Class<T> type) throws IOException {
        String text = content.trim();
        try {
            return Json.MAPPER
                    .readerFor(type)
                    .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(text.substring(text.lastIndexOf('\n') + 1));
        } catch (JsonProcessingException e) {
            throw damaged(file, e);
        }
    }

    private static IOException damaged(Location file, IOException cause) {
        return new IOException(file + " is damaged: " + Texts.describe(cause));
    }
}
