package io.taruca.testing;

import java.util.SplittableRandom;

/** A file with all that makes cutting it hard: quoted line breaks, bad and repeated rows, and control records. */
public final class MessyDelivery {
    public static final String DEFINITION =
            Warehouse.replacing("id bigint", "note string", "amount decimal(9,2)", "day date") + """
            column.id.primaryKey = true
            column.id.onViolation = exclude
            column.amount.onViolation = exclude
            column.note.maxLength = 20
            column.note.onViolation = warn
            input.trailerLines = 1
            input.rowCountPattern = ROWS ([0-9]+)
            """;

    private MessyDelivery() {}

    /** Only the head settles its decimal mark and its order of day and month. Half of its rows are in one partition. */
    public static String text(int rows) {
        SplittableRandom random = new SplittableRandom(rows);
        StringBuilder text = new StringBuilder(
                "\uFEFFSales report\r\np;id;note;amount;day;spare\r\nbig;-1;first;1,5;25/03/2020;\r\n");
        for (int i = 1; i < rows; i++) {
            String note = switch (random.nextInt(300)) {
                case 0 -> "a note that is far too long";
                case 1, 2, 3, 4, 5, 6, 7, 8, 9 -> "\"ñ;\r\n\"\"" + i + "\"\"\n\"";
                default -> "n" + random.nextInt(1000);
            };
            text.append(random.nextBoolean() ? "big" : "p" + random.nextInt(9))
                    .append(';')
                    .append(random.nextInt(200) == 0 ? random.nextInt(50) : i)
                    .append(';')
                    .append(note)
                    .append(';')
                    .append(random.nextInt(500) == 0 ? "n/a" : "1." + (100 + random.nextInt(900)))
                    .append(";0")
                    .append(1 + random.nextInt(9))
                    .append("/03/2020;x\r\n");
        }
        return text.append("ROWS ").append(rows).append("\r\n").toString();
    }
}
