package io.taruca.read;

import io.taruca.common.ErrorCode;
import io.taruca.common.TarucaException;
import io.taruca.definition.InputOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a definition needs to know of a JSON file's keys. */
final class JsonLeaves {
    /** An object with more different keys than this is a map, and one leaf. */
    private static final int MOST_MEMBERS = 1000;

    private JsonLeaves() {}

    /**
     * The dotted name of each leaf in the whole file, in the order of first appearance, with whether it is text: none of
     * its values is a number or a boolean. An array is a leaf, and so is an object whose key also holds other values.
     */
    static Map<String, Boolean> of(InputFile file, InputOptions options) throws IOException {
        JsonSurvey survey = new JsonSurvey(MOST_MEMBERS);
        JsonForm form = JsonForm.of(file, options);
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
                if (survey.leaves().size() > JsonKeys.MAX_KEYS) {
                    throw JsonKeys.tooManyKeys(file);
                }
            }
        }
        refuseWrapper(file, form, survey);
        Map<String, Boolean> leaves = new LinkedHashMap<>();
        survey.leaves()
                .forEach(key -> leaves.merge(key.path, !key.unquoted || !key.members.isEmpty(), Boolean::logicalAnd));
        return leaves;
    }

    private static void refuseWrapper(InputFile file, JsonForm form, JsonSurvey survey) {
        survey.refuseWrapper(file, keys -> survey.records() == 1 && form != JsonForm.ARRAY);
    }
}
