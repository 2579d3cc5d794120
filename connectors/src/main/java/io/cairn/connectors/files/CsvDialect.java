package io.cairn.connectors.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.QuoteMode;

/** Finds the delimiter of a CSV file from its first lines. */
final class CsvDialect {
    static final int LOOKAHEAD = 1 << 16;

    private static final String CANDIDATES = ",;\t|";
    private static final int ROWS = 50;

    private CsvDialect() {}

    /** A cell that is empty is null, and one that is {@code ""} is the empty text. */
    static CSVFormat format(char delimiter) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(delimiter)
                .setNullString("")
                .setQuoteMode(QuoteMode.ALL_NON_NULL)
                .get();
    }

    /**
     * The one that splits the header and gives the most rows of the same width. Empty if none splits the first line but
     * one splits the rest evenly: that is a title above a table, or one column of lists.
     */
    static Optional<Character> delimiter(String start, char usual) {
        char best = usual;
        long bestScore = 0;
        boolean splitsTheRest = false;
        for (char candidate : (usual + CANDIDATES).toCharArray()) {
            List<Integer> widths = widths(start, candidate);
            int header = widths.isEmpty() ? 0 : widths.get(0);
            long score = header < 2 ? 0 : Collections.frequency(widths, header) * (long) LOOKAHEAD + header;
            if (score > bestScore) {
                best = candidate;
                bestScore = score;
            }
            List<Integer> rest = widths.stream().dropWhile(width -> width == 1).toList();
            splitsTheRest |= rest.size() > 1 && rest.stream().distinct().count() == 1;
        }
        return bestScore == 0 && splitsTheRest ? Optional.empty() : Optional.of(best);
    }

    private static List<Integer> widths(String start, char delimiter) {
        String whole = start.length() < LOOKAHEAD || start.indexOf('\n') < 0
                ? start
                : start.substring(0, start.lastIndexOf('\n'));
        List<Integer> widths = new ArrayList<>();
        try (CSVParser parser = CSVParser.parse(
                whole, format(delimiter).builder().setIgnoreEmptyLines(true).get())) {
            parser.stream().limit(ROWS).forEach(row -> widths.add(row.size()));
        } catch (IOException | UncheckedIOException e) {
            // The quotes make no sense with this delimiter, or the text ends inside them.
        }
        return widths;
    }
}
