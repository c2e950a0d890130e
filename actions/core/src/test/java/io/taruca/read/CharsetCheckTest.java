package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class CharsetCheckTest {
    @Property(tries = 2000)
    void itFindsTheByteAtWhichADecoderOfTheWholeTextStops(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> bits = List.of("a", "plain ascii text", "é", "検索", "\uD83D\uDE00");
        byte[] bytes = random.ints(random.nextInt(30), 0, bits.size())
                .mapToObj(bits::get)
                .collect(joining("", "x", ""))
                .getBytes(UTF_8);
        if (random.nextBoolean()) {
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
        }
        int to = bytes.length - random.nextInt(Math.min(4, bytes.length));
        ByteBuffer in = ByteBuffer.wrap(bytes, 0, to);
        boolean bad =
                UTF_8.newDecoder().decode(in, CharBuffer.allocate(to), true).isError();

        assertThat(new CharsetCheck(UTF_8).firstInvalid(bytes, 0, to))
                .isEqualTo(bad ? in.position() : CharsetCheck.VALID);
    }
}
