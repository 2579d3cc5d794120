package io.cairn.connectors.logfiles;

import java.io.IOException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** CSV with a header that has a {@code query} column. Lines above the header are titles. */
final class CsvLayout implements Layout {
    private static final String DELIMITERS = ",;\t|";

    private final char delimiter;
    private final List<String> header;
    private final long headerLine;
    private final Map<Attribute, Integer> columns = new EnumMap<>(Attribute.class);

    private CsvLayout(Line header, char delimiter) {
        this.header = CsvRecord.split(header.text(), delimiter);
        // With one column, commas and semicolons belong to the query.
        this.delimiter = this.header.size() == 1 ? '\n' : delimiter;
        this.headerLine = header.number();
        for (int index = 0; index < this.header.size(); index++) {
            int column = index;
            Attribute.named(this.header.get(index)).ifPresent(attribute -> columns.putIfAbsent(attribute, column));
        }
    }

    static Optional<Layout> withHeader(Line line) {
        if (!line.ended() || line.text().stripLeading().startsWith("{")) {
            return Optional.empty();
        }
        return DELIMITERS
                .chars()
                .mapToObj(delimiter -> new CsvLayout(line, (char) delimiter))
                .filter(layout -> layout.columns.containsKey(Attribute.QUERY))
                .max(Comparator.comparingInt(layout -> layout.header.size()))
                .map(Layout.class::cast);
    }

    @Override
    public String witness() {
        return Attribute.EXPORT;
    }

    @Override
    public @Nullable Line read(Lines lines, Records records) throws IOException {
        Line next = lines.peek();
        if (next != null && next.number() <= headerLine) {
            return lines.next();
        }
        CsvRecord record = CsvRecord.read(lines, delimiter);
        if (record == null || record.isBlank() || record.fields().equals(header)) {
            return record == null ? null : record.last();
        }
        List<String> fields = record.fields();
        if (fields.isEmpty()) {
            return record.reject("the quotes do not match", lines, records);
        }
        if (!fits(record)) {
            return record.reject("not the header's number of fields", lines, records);
        }
        Map<Attribute, String> values = new EnumMap<>(Attribute.class);
        columns.forEach((attribute, column) -> values.put(attribute, column < fields.size() ? fields.get(column) : ""));
        Attribute.export(values, record.first(), records);
        return record.last();
    }

    /** Spreadsheets add empty fields at the end of a line, or leave them off. */
    private boolean fits(CsvRecord record) {
        List<String> fields = record.fields();
        int query = columns.getOrDefault(Attribute.QUERY, 0);
        if (fields.size() >= header.size()) {
            return fields.subList(header.size(), fields.size()).stream().allMatch(String::isBlank)
                    && (record.last().ended() || !fields.get(query).isBlank());
        }
        return record.last().ended() && fields.size() > Math.max(1, query);
    }
}
