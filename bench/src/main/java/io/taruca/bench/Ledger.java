package io.taruca.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * A bank's postings, in batches of one branch and sorted by account: signed and wide decimals, names in several scripts,
 * doubled quotes and sparse columns. No field has a line break, since Spark would then read the file on one core. These
 * rows check that speed carries over to other data, so nothing should be tuned to them.
 */
final class Ledger {
    static final List<String> COLUMNS = List.of(
            "id bigint",
            "account string",
            "booked date",
            "amount decimal(18,2)",
            "balance decimal(28,6)",
            "currency string",
            "counterparty string",
            "memo string",
            "reversed timestamp");

    private static final int BATCH = 97;
    private static final byte[][] CURRENCIES =
            utf8("EUR", "EUR", "EUR", "EUR", "EUR", "USD", "USD", "CLP", "JPY", "CHF");
    private static final byte[][] NAMES = utf8(
            "Muñoz",
            "Peña",
            "Gonçalves",
            "Müller",
            "Łukasiewicz",
            "O'Brien",
            "Nguyễn",
            "Søndergaard",
            "Dvořák",
            "Smith",
            "Johnson",
            "Lefèvre",
            "山田商事",
            "北京华信",
            "한빛상사",
            "𠮷野",
            "Иванов",
            "Van der Berg",
            "Rossi",
            "Patel");
    private static final byte[][] TRADES = utf8(
            "Logística",
            "& Söhne",
            "Holdings",
            "Import-Export",
            "Ingeniería",
            "株式会社",
            "Frères",
            "Trading",
            "Consulting");
    private static final byte[][] PURPOSES = utf8(
            "Payment of invoice",
            "Transferencia electrónica a terceros según factura",
            "Prélèvement SEPA échéance",
            "Überweisung für Rechnung",
            "振込手数料 請求書番号",
            "Standing order for rent and service charges under contract",
            "Card settlement C:\\POS\\batch");

    private Ledger() {}

    static long key(long id) {
        return 40_000_000_000L + 13 * id + id * id % 11;
    }

    static int branch(int branches, long id) {
        return new SplittableRandom(id / BATCH).nextInt(branches);
    }

    static Line value(int column, long id, SplittableRandom random, Line line) {
        return switch (column) {
            case 0 -> line.number(key(id));
            case 1 -> line.ascii("ES").digits(id / 7 * 31 % 97, 2).ascii("2100").digits(id / 7 * 53, 12);
            case 2 -> line.date(19_700 + id / 150_000 % 1000);
            case 3 ->
                (random.nextInt(5) < 3 ? line.ascii('-') : line)
                        .decimal(1 + random.nextLong(1L << random.nextInt(7, 34)), 2);
            case 4 -> random.nextInt(3) == 0 ? line : balance(random, line);
            case 5 -> line.bytes(any(CURRENCIES, random));
            case 6 -> random.nextInt(4) == 0 ? line : counterparty(random, line);
            case 7 -> random.nextInt(5) < 3 ? line : memo(random, line);
            default ->
                random.nextInt(30) > 0
                        ? line
                        : line.date(19_700 + random.nextInt(400))
                                .ascii(' ')
                                .time(random.nextInt(86_400))
                                .ascii('.')
                                .digits(random.nextInt(1000), 3);
        };
    }

    /** Some have more digits than a long holds. */
    private static Line balance(SplittableRandom random, Line line) {
        return (random.nextInt(6) == 0 ? line.ascii('-') : line)
                .number(random.nextLong(1L << random.nextInt(8, 52)))
                .ascii('.')
                .digits(random.nextInt(1_000_000), 6);
    }

    private static Line counterparty(SplittableRandom random, Line line) {
        return random.nextInt(4) > 0
                ? line.bytes(any(NAMES, random)).ascii(' ').bytes(any(TRADES, random))
                : line.ascii('"')
                        .bytes(any(NAMES, random))
                        .ascii(' ')
                        .bytes(any(NAMES, random))
                        .ascii(", S.A.\"");
    }

    private static Line memo(SplittableRandom random, Line line) {
        line.ascii('"').bytes(any(PURPOSES, random)).ascii(' ').number(random.nextInt(10_000_000));
        if (random.nextInt(3) == 0) {
            line.ascii(", ref. \"\"").bytes(any(NAMES, random)).ascii("\"\"");
        }
        return line.ascii('"');
    }

    private static byte[] any(byte[][] texts, SplittableRandom random) {
        return texts[random.nextInt(texts.length)];
    }

    private static byte[][] utf8(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    }
}
