package io.taruca.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Draws the first table of the performance page, so that its figures stand only there. */
final class Chart {
    private static final Pattern ROW = Pattern.compile(
            "(?m)^\\| ([^|]+) \\| [\\d.]+ s \\| [\\d.]+ s \\| ([\\d.]+)x \\|[^|]*\\|[^|]*\\| ([\\d.]+)x \\|$");
    private static final int LEFT = 330;
    private static final int WIDTH = 420;
    private static final int STEP = 26;

    private Chart() {}

    /** At the tiny size, the picture in the docs is left alone. */
    static Outcome draw(Run run) throws IOException {
        Path docs = Processes.HOME.resolve("docs");
        Path picture = (run.options().size == Size.FULL ? docs : run.work()).resolve("performance.svg");
        return Outcome.done(draw(docs.resolve("performance.md"), picture) + " bars in " + picture);
    }

    private static int draw(Path page, Path picture) throws IOException {
        List<MatchResult> rows = ROW.matcher(Files.readString(page)).results().toList();
        double unit = WIDTH
                / rows.stream()
                        .mapToDouble(row -> Double.parseDouble(row.group(2)))
                        .max()
                        .orElseThrow(() -> new IOException(page + " has no table with rows like " + ROW));
        int height = 50 + STEP * rows.size();
        StringBuilder svg = new StringBuilder(String.format(Locale.ROOT, """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 810 %1$d" font-family="sans-serif" font-size="13">
                <rect width="810" height="%1$d" fill="white"/>
                <text x="10" y="22" font-weight="bold">Times as fast as the Spark job. The black mark is the target.</text>
                """, height));
        int top = 40;
        for (MatchResult row : rows) {
            double bar = unit * Double.parseDouble(row.group(2));
            double target = unit * Double.parseDouble(row.group(3));
            svg.append(String.format(
                    Locale.ROOT,
                    """
                    <text x="%d" y="%d" text-anchor="end">%s</text>
                    <rect x="%d" y="%d" width="%.0f" height="18" fill="#5b9bd5"/><rect x="%.0f" y="%d" width="2" height="22"/>
                    <text x="%.0f" y="%2$d">%sx</text>
                    """,
                    LEFT - 8,
                    top + 14,
                    row.group(1).replace("`", ""),
                    LEFT,
                    top,
                    bar,
                    LEFT + target - 1,
                    top - 2,
                    LEFT + Math.max(bar, target) + 6,
                    row.group(2)));
            top += STEP;
        }
        Files.writeString(picture, svg + "</svg>\n");
        return rows.size();
    }
}
