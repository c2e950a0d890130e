package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import io.taruca.common.Json;
import io.taruca.data.Places;
import io.taruca.io.ImmutableFileInfo;
import io.taruca.io.LocalFileIO;
import io.taruca.io.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The cursor is held to Jackson, and the cutter to the text that it was given. */
class JsonTextTest {
    private static final String[] LETTERS = {
        "a", "y", "\"", "\\", "/", "{", "}", "[", "]", "\n", "\0", "ñ", "€", "😀", "plain text"
    };
    private static final String[] SPACES = {"", "", " ", "\n", "\r\n", "\r", "\t", "\n        "};
    private static final InputFile FILE =
            new InputFile(new Location(new LocalFileIO(), "/a.json"), ImmutableFileInfo.of("a.json", false, 1, 0));

    private static String any(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(12); i > 0; i--) {
            text.append(any(random, LETTERS));
        }
        return text.toString();
    }

    private static String value(Random random, int kinds) {
        int kind = random.nextInt(kinds);
        if (kind < 4) {
            return kind < 2
                    ? Json.write(text(random))
                    : any(random, "0", "-1.50", "12e+3", "1E-2", "true", "false", "null");
        }
        return kind == 4 ? object(random) : "[" + value(random, 5) + "," + any(random, SPACES) + value(random, 6) + "]";
    }

    private static String object(Random random) {
        List<String> members = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            members.add(any(random, SPACES) + Json.write(text(random)) + ":" + any(random, SPACES) + value(random, 6));
        }
        return "{" + String.join(",", members) + any(random, SPACES) + "}";
    }

    @Property(tries = 5000, seed = "1")
    void itAcceptsWhatJacksonAccepts(@ForAll Random random) {
        StringBuilder json = new StringBuilder(object(random).replace("😀", "\\ud83d\\ude00"));
        int at = 1 + random.nextInt(json.length() - 1);
        json.replace(
                at,
                at + random.nextInt(2),
                any(random, "", "\"", "\\", ",", ":", "0", "-", ".", "e", "u", "}", "]", "\n", "x"));
        byte[] bytes = json.toString().getBytes(UTF_8);

        assertThat(accepted(new JsonText(bytes).over(0, bytes.length, 1)))
                .as("%s", json)
                .isEqualTo(acceptedByJackson(json.toString()));
    }

    private static boolean accepted(JsonText text) {
        try {
            text.passValue(0);
            return text.peek() == JsonText.END;
        } catch (JsonText.Broken e) {
            return false;
        }
    }

    private static boolean acceptedByJackson(String json) {
        try {
            return Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(json)
                    .isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }

    @Property(seed = "2")
    void aStringComesBackAsItWasWritten(@ForAll Random random, @ForAll boolean ascii) throws Exception {
        String text = text(random);
        byte[] bytes = (ascii ? Json.MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII) : Json.MAPPER.writer())
                .writeValueAsString(text)
                .getBytes(UTF_8);
        JsonText json = new JsonText(bytes).over(0, bytes.length, 1);
        json.passString();

        assertThat(json.string(0)).isEqualTo(text);
    }

    @Property(seed = "3")
    void everyRecordComesOnceWithItsLineWhereverTheCutsFall(
            @ForAll Random random, @ForAll boolean inArray, @ForAll @IntRange(min = 1, max = 300) int chunkBytes)
            throws IOException {
        StringBuilder json = new StringBuilder(inArray ? "[" : "");
        List<String> written = new ArrayList<>();
        for (int i = random.nextInt(20); i > 0; i--) {
            String record = object(random);
            json.append(any(random, SPACES));
            written.add(1 + Lines.breaksIn(json.toString()) + record);
            json.append(record).append(inArray && i > 1 ? "," : "");
        }
        byte[] bytes = json.append(inArray ? "]\n" : "").toString().getBytes(UTF_8);

        JsonCutter cutter = new JsonCutter(FILE, new ByteArrayInputStream(bytes), chunkBytes, inArray);
        List<String> read = new ArrayList<>();
        List<Long> places = new ArrayList<>();
        for (JsonPiece piece = cutter.next(new byte[0]); piece != null; piece = cutter.next(piece.bytes)) {
            JsonText text = piece.text(new TextBytes(FILE, UTF_8));
            piece.forEachRecord(FILE, text, place -> {
                int start = text.offset();
                assertThat(text.line()).isEqualTo(Places.line(place));
                text.passValue(0);
                read.add(Places.line(place) + new String(text.bytes, start, text.offset() - start, UTF_8));
                return places.add(place);
            });
        }

        assertThat(read).isEqualTo(written);
        assertThat(places).isSorted().doesNotHaveDuplicates();
    }
}
