package io.taruca.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A workbook of one sheet, with shared strings as Excel saves them. */
final class Excel {
    static final int ROWS_OF_A_SHEET = 1 << 20;

    private static final String FILE = "part0.xlsx";
    private static final int DIGITS_OF_A_NUMBER = 15;

    private Excel() {}

    static Export export(FormRows rows) {
        return new Export(
                folder -> {
                    Path draft = folder.resolve("draft");
                    write(rows, draft);
                    copyWithRange(draft, range(rows.fields().size(), rows.data().rows() + 1), folder.resolve(FILE));
                    Files.delete(draft);
                },
                "input.format = excel\n",
                (input, out) -> new Command.SparkExcel(
                        Command.spark("overwrite", "parquet", rows.data(), input.resolve(FILE), out)
                                .arguments()));
    }

    private static void write(FormRows rows, Path file) throws IOException {
        List<Field> fields = rows.fields();
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16);
                Workbook book = new Workbook(out, "bench", "1.0")) {
            Worksheet sheet = book.newWorksheet("rows");
            for (int i = 0; i < fields.size(); i++) {
                sheet.value(0, i, fields.get(i).name());
            }
            AtomicInteger written = new AtomicInteger();
            rows.forEach(row -> {
                int number = written.incrementAndGet();
                for (int i = 0; i < row.length; i++) {
                    if (row[i] != null) {
                        cell(sheet, number, i, fields.get(i), row[i]);
                    }
                }
                if (number % 1000 == 0) {
                    sheet.flush();
                }
            });
        }
    }

    /** Excel states the range of a sheet's cells, and Spark reads no further. The library always states A1. */
    private static void copyWithRange(Path draft, String range, Path file) throws IOException {
        try (ZipFile from = new ZipFile(draft.toFile());
                ZipOutputStream to = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            for (ZipEntry entry : from.stream().toList()) {
                to.putNextEntry(new ZipEntry(entry.getName()));
                InputStream part = from.getInputStream(entry);
                to.write(new String(part.readNBytes(1024), ISO_8859_1)
                        .replace("<dimension ref=\"A1\"", "<dimension ref=\"" + range + '"')
                        .getBytes(ISO_8859_1));
                part.transferTo(to);
            }
        }
    }

    /** From the first cell, for at most 26 columns. */
    static String range(int columns, long rows) {
        return "A1:" + (char) ('A' + columns - 1) + rows;
    }

    private static void cell(Worksheet sheet, int row, int column, Field field, String value) {
        switch (field.kind()) {
            case "string" -> sheet.value(row, column, value);
            case "boolean" -> sheet.value(row, column, Boolean.valueOf(value));
            case "date" -> {
                sheet.value(row, column, LocalDate.parse(value));
                sheet.style(row, column).format("yyyy-mm-dd").set();
            }
            case "timestamp" -> {
                sheet.value(row, column, Spelling.time(value));
                sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss.000").set();
            }
            default -> {
                // A longer number survives only as text.
                BigDecimal number = new BigDecimal(value);
                if (number.precision() > DIGITS_OF_A_NUMBER) {
                    sheet.value(row, column, value);
                } else {
                    sheet.value(row, column, number);
                }
            }
        }
    }
}
