package io.cairn.testing.warehouse;

import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a statement.
 *
 * @param transfer for a statement that has the driver move a file: the local file and the staged one
 */
record Answer(
        Kind kind, List<String> names, List<DuckType> types, List<List<@Nullable Object>> rows, List<Path> transfer) {
    enum Kind {
        QUERY,
        LISTING,
        COUNT,
        DONE,
        UPLOAD,
        REMOVE
    }

    static final Answer DONE = new Answer(
            Kind.DONE,
            List.of("status"),
            List.of(DuckType.parse("VARCHAR")),
            List.of(List.of("Statement executed successfully.")),
            List.of());

    static Answer count(long rows) {
        return new Answer(
                Kind.COUNT,
                List.of("num_affected_rows"),
                List.of(DuckType.parse("BIGINT")),
                List.of(List.of(rows)),
                List.of());
    }

    static Answer transfer(Kind kind, Path local, Path staged) {
        return new Answer(kind, List.of(), List.of(), List.of(), List.of(local, staged));
    }

    static Answer of(Statement statement, boolean hasRows) throws SQLException {
        if (!hasRows) {
            return statement.getUpdateCount() < 0 ? DONE : count(statement.getUpdateCount());
        }
        try (ResultSet result = statement.getResultSet()) {
            List<String> names = new ArrayList<>();
            List<DuckType> types = new ArrayList<>();
            for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                names.add(result.getMetaData().getColumnName(column));
                types.add(DuckType.parse(result.getMetaData().getColumnTypeName(column)));
            }
            List<List<@Nullable Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<@Nullable Object> row = new ArrayList<>(names.size());
                for (int column = 1; column <= names.size(); column++) {
                    row.add(cell(result, column, types.get(column - 1)));
                }
                rows.add(row);
            }
            return new Answer(Kind.QUERY, names, types, rows, List.of());
        }
    }

    private static @Nullable Object cell(ResultSet result, int column, DuckType type) throws SQLException {
        if (result.getObject(column) == null) {
            return null;
        }
        return switch (type.name()) {
            case "BLOB" -> result.getBytes(column);
            case "TIMESTAMP", "TIMESTAMP_NS" ->
                result.getObject(column, LocalDateTime.class).toInstant(ZoneOffset.UTC);
            case "TIMESTAMP WITH TIME ZONE" ->
                result.getObject(column, OffsetDateTime.class).toInstant();
            case "JSON", "STRUCT", "LIST", "MAP" -> result.getString(column);
            default -> result.getObject(column);
        };
    }

    Answer as(Kind other) {
        return new Answer(other, names, types, rows, transfer);
    }

    Answer first(int count) {
        return new Answer(kind, names, types, rows.subList(0, Math.min(count, rows.size())), transfer);
    }

    /** The rows in pieces, as they are sent. */
    List<List<List<@Nullable Object>>> chunks() {
        int size = 5_000;
        return IntStream.range(0, (rows.size() + size - 1) / size)
                .mapToObj(index -> rows.subList(index * size, Math.min(rows.size(), (index + 1) * size)))
                .toList();
    }
}
