package io.cairn.connectors.logfiles;

import io.cairn.connectors.history.LoggedStatement.Client;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's csvlog, whose columns have fixed places. */
final class CsvLogLayout implements Layout {
    private static final Pattern START = Pattern.compile(
            "\"?\\d{4}-\\d\\d-\\d\\d [^,;\\t]+([,;\\t]).{0,400}?\\1\"?[0-9a-f]{8}\\.[0-9a-f]+\"?\\1\"?\\d+\"?\\1");
    private static final int TIME = 0;
    private static final int USER = 1;
    private static final int DATABASE = 2;
    private static final int SESSION = 5;
    private static final int SEVERITY = 11;
    private static final int MESSAGE = 13;
    private static final int CULPRIT = 19;
    private static final int FEWEST_COLUMNS = 23;

    private final char delimiter;

    private CsvLogLayout(char delimiter) {
        this.delimiter = delimiter;
    }

    static Optional<Layout> fitting(String line) {
        Matcher start = START.matcher(line);
        return start.lookingAt() ? Optional.of(new CsvLogLayout(start.group(1).charAt(0))) : Optional.empty();
    }

    @Override
    public String witness() {
        return "csvlog";
    }

    @Override
    public @Nullable Line read(Lines lines, Records records) throws IOException {
        CsvRecord record = CsvRecord.read(lines, delimiter);
        if (record == null || record.isBlank()) {
            return record == null ? null : record.last();
        }
        List<String> fields = record.fields();
        if (fields.size() < FEWEST_COLUMNS) {
            return record.reject("not a record of a PostgreSQL csvlog", lines, records);
        }
        ServerMessages.read(
                fields.get(SEVERITY),
                fields.get(MESSAGE),
                fields.get(CULPRIT),
                fields.get(TIME),
                new Client(fields.get(USER), fields.get(SESSION), fields.get(DATABASE), ""),
                record.first(),
                records);
        return record.last();
    }
}
