package io.cairn.connectors.files;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads a CSV file. No value is trimmed, and a row with too many or too few cells fails. */
final class CsvRows {
    private static final Pattern EXCEL_DELIMITER = Pattern.compile("\"?sep=(.)\"?(?=[\\r\\n])");

    private final TextInput text;
    private final BufferedReader lines;
    private final ReadOptions options;
    private final Cells cells;
    private final Consumer<String> warnings;
    private final List<String> names = new ArrayList<>();
    private final BitSet unnamed = new BitSet();
    private boolean hasUnnamedValues;
    private long linesAbove;

    /** Rows without a value that have not been handed on: a spreadsheet leaves such rows at the end of a file. */
    private long emptyRows;

    CsvRows(TextInput text, ReadOptions options, Cells cells, Consumer<String> warnings) {
        this.warnings = warnings;
        this.text = text;
        this.lines = new BufferedReader(text, CsvDialect.LOOKAHEAD);
        this.options = options;
        this.cells = cells;
    }

    void read(char usualDelimiter) throws IOException {
        try (CSVParser parser = CSVParser.parse(lines, CsvDialect.format(readPreamble(usualDelimiter)))) {
            Iterator<CSVRecord> records = parser.iterator();
            text.startRow(linesAbove + 1);
            while (records.hasNext()) {
                if (!take(records.next())) {
                    return;
                }
                text.startRow(linesAbove + parser.getCurrentLineNumber() + 1);
            }
            if (emptyRows > 0) {
                warnings.accept("empty rows left out at the end: " + emptyRows);
            }
            if (hasUnnamedValues) {
                warnings.accept(
                        "a column has no name in the header, so it is named by its number. Set skip_rows if the header is a later line");
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw text.problem(
                        "a quote is never closed, or text follows a closing quote. Inside quotes, write a quote twice");
            }
            throw e.getCause();
        }
    }

    /** Passes over what lies above the header, and returns the delimiter. */
    private char readPreamble(char usual) throws IOException {
        while (linesAbove < options.skipRows() && lines.readLine() != null) {
            text.startRow(++linesAbove + 1);
        }
        String start = options.ownFile() ? "" : peek();
        Matcher excel = EXCEL_DELIMITER.matcher(start);
        if (excel.lookingAt()) {
            lines.readLine();
            linesAbove++;
            return requireNonNullElse(options.delimiter(), excel.group(1).charAt(0));
        }
        return options.delimiter() != null
                ? options.delimiter()
                : CsvDialect.delimiter(start, usual)
                        .orElseThrow(
                                () -> text.problem(
                                        linesAbove + 1,
                                        "this line has one cell and the later ones have more. Set skip_rows if it is a title, or else delimiter"));
    }

    private String peek() throws IOException {
        CharBuffer start = CharBuffer.allocate(CsvDialect.LOOKAHEAD);
        lines.mark(CsvDialect.LOOKAHEAD + 1);
        int count = 0;
        while (count >= 0 && start.hasRemaining()) {
            count = lines.read(start);
        }
        lines.reset();
        return start.flip().toString();
    }

    private boolean take(CSVRecord row) {
        if (!options.ownFile()) {
            boolean blankLine =
                    row.size() == 1 && (row.get(0) == null || row.get(0).matches("[ \\t\\x1A]+"));
            boolean empty = row.get(0) == null && Stream.of(row.values()).allMatch(Objects::isNull);
            if ((blankLine && names.size() != 1) || (empty && names.isEmpty())) {
                return true;
            }
            if (empty) {
                emptyRows++;
                return true;
            }
        }
        if (names.isEmpty()) {
            readHeader(row);
            if (options.header()) {
                return true;
            }
        }
        if (row.size() != names.size()) {
            throw text.problem("the row has " + row.size() + (row.size() == 1 ? " cell" : " cells")
                    + " and the first has " + names.size()
                    + ". Put quotes around a value that holds the delimiter, or set delimiter or skip_rows");
        }
        for (; emptyRows > 0; emptyRows--) {
            if (!cells.endRow()) {
                return false;
            }
        }
        for (int column = 0; column < names.size(); column++) {
            String value = row.get(column);
            if (value != null && !value.equals(options.nullValue()) && !(value.isEmpty() && unnamed.get(column))) {
                hasUnnamedValues |= unnamed.get(column);
                cells.cell(names.get(column), value, Cells.Shape.UNTYPED);
            }
        }
        return cells.endRow();
    }

    /** A column without a name exists only if it has a value. */
    private void readHeader(CSVRecord row) {
        Set<String> seen = new HashSet<>();
        for (int column = 0; column < row.size(); column++) {
            String written = options.header() ? requireNonNullElse(row.get(column), "") : "";
            String name =
                    options.ownFile() ? written : written.replace("\uFEFF", "").strip();
            unnamed.set(column, name.isEmpty() && options.header());
            names.add(name.isEmpty() ? "column" + (column + 1) : name);
            if (!seen.add(names.get(column))) {
                throw text.problem("cells " + (names.indexOf(names.get(column)) + 1) + " and " + (column + 1)
                        + " of the header are the same. Rename one, or set header: false");
            }
        }
        if (row.size() > 2 && unnamed.cardinality() == row.size() - 1) {
            throw text.problem("only one cell of the header has a name. Set skip_rows if this line is a title");
        }
        for (int column = 0; column < names.size(); column++) {
            if (unnamed.get(column)) {
                cells.possibleColumn(names.get(column));
            } else {
                cells.column(names.get(column));
            }
        }
    }
}
