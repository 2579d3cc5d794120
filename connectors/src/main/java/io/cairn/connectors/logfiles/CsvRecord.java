package io.cairn.connectors.logfiles;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One record of a CSV file. It is read by lines, and not by a CSV library, so that a broken record costs only its first
 * line and each record has a place to resume from.
 *
 * @param fields empty if its quotes make no sense
 */
record CsvRecord(List<String> fields, List<Line> lines) {
    /** Null at the end of the file, and where the file ends inside quotes. */
    static @Nullable CsvRecord read(Lines source, char delimiter) throws IOException {
        Splitter splitter = new Splitter(delimiter);
        List<Line> lines = new ArrayList<>(1);
        long length = 0;
        for (Line line = source.next(); line != null; line = source.next()) {
            lines.add(line);
            length += line.text().length() + 1;
            if (length > Lines.LONGEST || !splitter.add(line.text())) {
                return new CsvRecord(List.of(), lines);
            }
            if (!splitter.quoted) {
                return new CsvRecord(splitter.fields, lines);
            }
        }
        source.giveBack(lines);
        return null;
    }

    /** The fields of a record on one line; none if it is not one. */
    static List<String> split(String line, char delimiter) {
        Splitter splitter = new Splitter(delimiter);
        return splitter.add(line) && !splitter.quoted ? splitter.fields : List.of();
    }

    Line first() {
        return lines.get(0);
    }

    Line last() {
        return lines.get(lines.size() - 1);
    }

    boolean isBlank() {
        return !fields.isEmpty() && fields.stream().allMatch(String::isBlank);
    }

    /** Gives up its first line, and has the others read afresh. If it may be half written, it is left for later. */
    @Nullable
    Line reject(String reason, Lines source, Records records) {
        if (!fields.isEmpty() && !last().ended()) {
            source.giveBack(lines);
            return null;
        }
        records.malformed(first().text().length() >= Lines.LONGEST ? Lines.TOO_LONG : reason, first());
        source.giveBack(lines.subList(1, lines.size()));
        return first();
    }

    private static final class Splitter {
        private final List<String> fields = new ArrayList<>();
        private final StringBuilder field = new StringBuilder();
        private final char delimiter;
        private boolean quoted;

        Splitter(char delimiter) {
            this.delimiter = delimiter;
        }

        /** False if text follows a closing quote. */
        boolean add(String line) {
            int position = 0;
            while (position <= line.length()) {
                int start = quoted ? position : afterSpaces(line, position);
                if (quoted || line.startsWith("\"", start)) {
                    position = readQuoted(line, quoted ? start : start + 1);
                    if (quoted) {
                        return true;
                    }
                    if (position < line.length() && line.charAt(position) != delimiter) {
                        return false;
                    }
                } else {
                    int end = line.indexOf(delimiter, position);
                    fields.add(line.substring(position, end < 0 ? line.length() : end));
                    position = end < 0 ? line.length() : end;
                }
                position++;
            }
            return true;
        }

        private int readQuoted(String line, int start) {
            int position = start;
            for (int quote = line.indexOf('"', position); quote >= 0; quote = line.indexOf('"', position)) {
                field.append(line, position, quote);
                if (!line.startsWith("\"", quote + 1)) {
                    fields.add(field.toString());
                    field.setLength(0);
                    quoted = false;
                    return afterSpaces(line, quote + 1);
                }
                field.append('"');
                position = quote + 2;
            }
            field.append(line, position, line.length()).append('\n');
            quoted = true;
            return line.length();
        }

        private static int afterSpaces(String line, int start) {
            int position = start;
            while (line.startsWith(" ", position)) {
                position++;
            }
            return position;
        }
    }
}
