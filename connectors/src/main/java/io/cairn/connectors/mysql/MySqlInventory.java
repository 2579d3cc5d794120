package io.cairn.connectors.mysql;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads {@code information_schema}, in five queries for each database. Tables and columns have no ids that outlast a rename. */
final class MySqlInventory {
    static final Set<String> SYSTEM_DATABASES = Set.of("information_schema", "mysql", "performance_schema", "sys");

    private static final String TABLES = """
            select table_name, table_type, table_comment, table_rows, data_length, engine from information_schema.tables
            where table_schema = ? and table_type not in ('SEQUENCE', 'TEMPORARY') order by cast(table_name as binary)""";
    private static final String VIEWS =
            "select table_name, view_definition from information_schema.views where table_schema = ?";
    private static final String COLUMNS = """
            select table_name, column_name, column_type, is_nullable, column_default, column_comment, extra, generation_expression
            from information_schema.columns where table_schema = ? order by ordinal_position""";
    private static final String KEYS = """
            select table_name, constraint_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
            from information_schema.key_column_usage where table_schema = ?
            order by constraint_name <> 'PRIMARY', referenced_table_name is not null, constraint_name, ordinal_position""";

    private record Key(String table, String name, List<String> target) {}

    private final Queries queries;
    private final Listing listing;

    MySqlInventory(Queries queries, Listing listing) {
        this.queries = queries;
        this.listing = listing;
    }

    void read() throws SQLException {
        List<ContainerDefinition> databases = queries
                .list("select schema_name from information_schema.schemata order by 1", row -> row.getString(1))
                .stream()
                .filter(name -> !SYSTEM_DATABASES.contains(name))
                .map(name -> ContainerDefinition.of(ContainerKind.DATABASE, name))
                .toList();
        for (ContainerDefinition database : listing.containers(List.of(), databases)) {
            read(database.name());
        }
    }

    private void read(String database) throws SQLException {
        Map<String, DatasetDefinition.Builder> tables = new LinkedHashMap<>();
        queries.forEach(TABLES, row -> tables.put(row.getString(1), table(database, row)), database);
        queries.forEach(
                VIEWS,
                row -> find(tables, row.getString(1))
                        .ifPresent(present(row.getString(2), DatasetDefinition.Builder::viewSql)),
                database);
        queries.forEach(
                COLUMNS,
                row -> find(tables, row.getString(1))
                        .ifPresent(present(column(row), DatasetDefinition.Builder::column)),
                database);
        readKeys(database, tables);
        Set<String> names = new HashSet<>();
        for (DatasetDefinition.Builder table : tables.values()) {
            DatasetDefinition dataset = table.build();
            if (!listing.admits(dataset.path())) {
                continue;
            }
            if (!names.add(NameCase.INSENSITIVE.key(dataset.name()))) {
                listing.sink()
                        .failed(
                                dataset.path(),
                                new CairnException(
                                        ErrorCode.NOT_SUPPORTED,
                                        "Its name differs only in case from another table's. Rename one, or exclude it."));
            } else if (dataset.columns().isEmpty()) {
                listing.sink()
                        .failed(
                                dataset.path(),
                                new CairnException(
                                        ErrorCode.SOURCE_FAILED,
                                        "The server shows none of its columns. If it is a view, see whether what it reads still exists."));
            } else {
                listing.sink().dataset(dataset);
            }
        }
        listing.sink().datasetsListed(List.of(database));
    }

    private static Optional<DatasetDefinition.Builder> find(
            Map<String, DatasetDefinition.Builder> tables, String name) {
        return Optional.ofNullable(tables.get(name));
    }

    private static <T> Consumer<DatasetDefinition.Builder> present(
            T part, BiConsumer<DatasetDefinition.Builder, T> add) {
        return table -> add.accept(table, part);
    }

    private static DatasetDefinition.Builder table(String database, ResultSet row) throws SQLException {
        boolean isView = row.getString(2).contains("VIEW");
        DatasetDefinition.Builder table = DatasetDefinition.builder(
                List.of(database, row.getString(1)), isView ? DatasetKind.VIEW : DatasetKind.TABLE);
        if (!isView) {
            table.comment(nonEmpty(row.getString(3)))
                    .estimatedRows(row.getObject(4, Long.class))
                    .estimatedBytes(row.getObject(5, Long.class));
            Optional.ofNullable(row.getString(6)).ifPresent(engine -> table.property("engine", engine));
        }
        return table;
    }

    private static ColumnDefinition column(ResultSet row) throws SQLException {
        String generated = nonEmpty(row.getString(8));
        // MariaDB spells the lack of a default as NULL.
        String fallback = generated != null
                ? "generated always as (" + generated + ")"
                : row.getString(7).contains("auto_increment")
                        ? "auto_increment"
                        : "NULL".equals(row.getString(5)) ? null : row.getString(5);
        return ColumnDefinition.of(row.getString(2), row.getString(3), MySqlTypes.logical(row.getString(3)))
                .withNullable(row.getString(4).equals("YES"))
                .withDefaultValue(fallback)
                .withComment(nonEmpty(row.getString(6)));
    }

    private void readKeys(String database, Map<String, DatasetDefinition.Builder> tables) throws SQLException {
        Map<Key, List<String>> columns = new LinkedHashMap<>();
        Map<Key, List<String>> referenced = new HashMap<>();
        queries.forEach(
                KEYS,
                row -> {
                    Key key = new Key(
                            row.getString(1),
                            row.getString(2),
                            row.getString(5) == null ? List.of() : List.of(row.getString(4), row.getString(5)));
                    columns.computeIfAbsent(key, ignored -> new ArrayList<>()).add(row.getString(3));
                    if (!key.target().isEmpty()) {
                        referenced
                                .computeIfAbsent(key, ignored -> new ArrayList<>())
                                .add(row.getString(6));
                    }
                },
                database);
        columns.forEach((key, names) -> find(tables, key.table())
                .ifPresent(table -> table.key(
                        !key.target().isEmpty()
                                ? KeyDefinition.foreign(
                                        key.name(), names, key.target(), requireNonNull(referenced.get(key)))
                                : key.name().equals("PRIMARY")
                                        ? KeyDefinition.primary(null, names)
                                        : KeyDefinition.unique(key.name(), names))));
    }

    private static @Nullable String nonEmpty(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
