package io.taruca.read;

import io.taruca.common.Advice;
import io.taruca.config.Key;
import io.taruca.definition.InputOptions;
import java.util.Optional;
import java.util.stream.Stream;

/** Says what to do about a delimited record with too many or too few fields. */
final class FieldCountAdvice {
    /** Longer records are not worth searching for a cause. */
    private static final int LONGEST_SEARCHED = 100_000;

    private final InputOptions options;
    private final Header header;
    private final Dialect dialect;

    FieldCountAdvice(InputOptions options, Header header) {
        this.options = options;
        this.header = header;
        this.dialect = header.dialect();
    }

    String of(String record, boolean tooMany) {
        Optional<String> separator = record.length() > LONGEST_SEARCHED ? Optional.empty() : betterSeparator(record);
        if (separator.isPresent()) {
            return "Set " + TextAdvice.separator(separator.get()) + ".";
        }
        if (TextAdvice.mayBeEscaped(dialect, record)) {
            return "Set " + TextAdvice.ESCAPE + " if a backslash escapes what follows it. Otherwise correct the file.";
        }
        if (dialect.escapesBareFields()
                && dialect.quote().isPresent()
                && !options.quoteStated()
                && dialect.escape()
                        .filter(escape -> record.indexOf(escape) >= 0)
                        .isPresent()) {
            return "Set " + Advice.setting(Key.INPUT_QUOTE, dialect.quote().get())
                    + " if escapes count only inside quotes, as Spark writes them. Otherwise correct the file.";
        }
        if (tooMany && !options.header() && record.equals(header.line())) {
            return "List all the file's fields in " + Key.INPUT_FIELDS
                    + ", with - for each one to skip, or quote a value that holds the separator.";
        }
        if (tooMany) {
            return "Correct the file: quote a value that holds the separator. If the line is no row, set "
                    + TextAdvice.skipping(options, record) + ".";
        }
        return "Correct the file. If the line is no row, set " + TextAdvice.skipping(options, record)
                + ", or count a footer in " + Key.INPUT_TRAILER_LINES + ".";
    }

    /** One that gives this record and the header all the named fields, and no others. */
    private Optional<String> betterSeparator(String record) {
        long width = HeaderSearch.filled(header.names());
        return TextAdvice.separatorsIn(header.line()).stream()
                .filter(separator -> width > 1 && !separator.equals(dialect.separator()))
                .filter(separator -> Stream.of(header.line(), record)
                        .allMatch(line -> Dialect.of(options, separator, header.line())
                                        .firstRecord(line)
                                        .size()
                                == width))
                .findFirst();
    }
}
