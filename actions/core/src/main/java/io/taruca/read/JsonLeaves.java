package io.taruca.read;

import static java.util.stream.Collectors.toList;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.definition.InputOptions;
import io.taruca.read.Sketch.SketchField;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a definition needs to know of a JSON file's keys. */
final class JsonLeaves {
    /** An object with more different keys than this is a map, and one leaf. */
    private static final int MOST_MEMBERS = 1000;

    private JsonLeaves() {}

    /**
     * Each leaf in the whole file by its dotted name, in the order of first appearance. It is text if none of
     * its values is a number or a boolean. An array is a leaf, and so is an object whose key also holds other values.
     */
    static List<SketchField> of(InputFile file, InputOptions options) throws IOException {
        JsonSurvey survey = new JsonSurvey(MOST_MEMBERS);
        JsonForm form = JsonForm.of(file, options);
        Set<String> early = new HashSet<>();
        try (JsonStream stream = new JsonStream(file, options, form, Source.CHUNK_BYTES)) {
            for (JsonPiece piece = stream.next(new byte[0]); piece != null; piece = stream.next(piece.bytes)) {
                JsonText text = piece.text(stream.bytes);
                try {
                    piece.forEachRecord(file, text, place -> {
                        survey.add(text);
                        return true;
                    });
                } catch (TarucaException e) {
                    // A wrapper may be too long for a record, which is not what is wrong with it.
                    if (e.code() == ErrorCode.LIMIT_EXCEEDED) {
                        refuseWrapper(file, form, survey);
                    }
                    throw e;
                }
                if (early.isEmpty()) {
                    survey.forEachKey(key -> early.add(key.path));
                }
                if (survey.leaves().size() > JsonKeys.MAX_KEYS) {
                    throw JsonKeys.tooManyKeys(file);
                }
            }
        }
        refuseWrapper(file, form, survey);
        Map<String, Boolean> leaves = new LinkedHashMap<>();
        survey.leaves()
                .forEach(key -> leaves.merge(key.path, !key.unquoted || !key.members.isEmpty(), Boolean::logicalAnd));
        return leaves.entrySet().stream()
                .<SketchField>map(leaf -> ImmutableSketchField.builder()
                        .name(leaf.getKey())
                        .text(leaf.getValue())
                        .optional(!early.contains(leaf.getKey()))
                        .build())
                .collect(toList());
    }

    private static void refuseWrapper(InputFile file, JsonForm form, JsonSurvey survey) {
        survey.refuseWrapper(file, keys -> survey.records() == 1 && form != JsonForm.ARRAY);
    }
}
