package io.taruca.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.taruca.common.Bytes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class CellSpellingTest {
    private static CellNumber read(String stored) {
        CellText text = new CellText();
        text.append(stored.toCharArray(), 0, stored.length());
        CellNumber number = new CellNumber();
        assertThat(number.read(text)).isTrue();
        return number;
    }

    @Property(tries = 2000)
    void aNumberIsRoundedToFifteenDigitsInAnySpelling(
            @ForAll long digits, @ForAll @IntRange(min = -20, max = 70) int scale, @ForAll boolean plain) {
        BigDecimal stored = BigDecimal.valueOf(digits, scale);
        BigDecimal shown = stored.round(new MathContext(15));
        Bytes out = new Bytes(0);

        boolean kept = read(plain ? stored.toPlainString() : stored.toString()).write(1, out);

        assertThat(new BigDecimal(new String(out.array(), 0, out.size(), UTF_8)))
                .isEqualByComparingTo(shown);
        assertThat(kept).isEqualTo(shown.abs().compareTo(new BigDecimal("1E15")) < 0);
    }

    @Property(tries = 2000)
    void aTimeComesBackToTheMillisecondInEitherEpoch(
            @ForAll @IntRange(min = 61, max = 2_957_000) int day,
            @ForAll @LongRange(max = 86_399_999) long millis,
            @ForAll boolean from1904) {
        LocalDateTime zero = from1904 ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);
        Bytes out = new Bytes(0);

        new CellTimes(from1904)
                .write(read(Double.toString(day + millis / 86_400_000.0)).value(), CellFormat.Shows.DATE_AND_TIME, out);

        assertThat(LocalDateTime.parse(new String(out.array(), 0, out.size(), UTF_8).replace(' ', 'T')))
                .isEqualTo(zero.plusDays(day).plus(millis, ChronoUnit.MILLIS));
    }
}
