package io.cairn.app.output;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Rows in aligned columns. A column that is empty in every row takes no room. */
final class TextTable {
    private static final int WIDEST_ALIGNED = 70;

    private final List<List<String>> rows = new ArrayList<>();

    void add(String... cells) {
        rows.add(Arrays.stream(cells).map(Terminal::oneLine).toList());
    }

    /** Prints nothing if there are no rows. */
    void printSection(Terminal terminal, String heading) {
        if (!rows.isEmpty()) {
            terminal.line("\n" + heading);
            print(terminal, "  ");
        }
    }

    void print(Terminal terminal, String indent) {
        Map<Integer, Integer> widths = new HashMap<>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, Math.min(WIDEST_ALIGNED, row.get(column).length()), Math::max);
            }
        }
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(indent);
            for (int column = 0; column < row.size(); column++) {
                int width = widths.getOrDefault(column, 0);
                if (width > 0) {
                    line.append(row.get(column))
                            .append(" "
                                    .repeat(2
                                            + Math.max(
                                                    0, width - row.get(column).length())));
                }
            }
            terminal.line(line.toString().stripTrailing());
        }
    }
}
