package io.cairn.connectors.duckdb;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.jdbc.CaseBlindTables;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.jdbc.Queries;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a file's catalog through DuckDB's metadata functions. Their oids change at each opening, so none is kept. */
final class DuckDbInventory {
    private static final String IN_THIS_FILE = " where database_name = current_database() ";

    /** A schema's parent has the oid 0 when it is the database. */
    private static final String SCHEMAS =
            "select oid, schema_name, parent_schema_oid from duckdb_schemas()" + IN_THIS_FILE + "order by schema_name";

    private static final String TABLES = "select schema_oid, table_name, comment, estimated_size from duckdb_tables()"
            + IN_THIS_FILE + "order by table_name";

    private static final String VIEWS = "select schema_oid, view_name, comment, sql from duckdb_views()" + IN_THIS_FILE
            + "and not internal order by view_name";

    private static final String COLUMNS =
            """
            select schema_oid, table_name, column_name, data_type, is_nullable, comment,
                   if(is_generated, 'generated always as (' || generation_expression || ')', column_default) as fallback
            from duckdb_columns()""" + IN_THIS_FILE + "and column_name is not null order by table_oid, column_index";

    private static final String KEYS = """
            select schema_oid, table_name, constraint_type, constraint_name, constraint_column_names,
                   referenced_table, referenced_column_names
            from duckdb_constraints()""" + IN_THIS_FILE + """
            and constraint_type in ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')
            order by constraint_type <> 'PRIMARY KEY', constraint_type desc, constraint_name
            """;

    private record Schema(long oid, String name, long parent) {}

    private final Queries queries;
    private final Map<Long, List<Schema>> schemasByParent = new HashMap<>();
    private final Map<Long, CaseBlindTables> tablesBySchema = new HashMap<>();

    DuckDbInventory(Queries queries) {
        this.queries = queries;
    }

    void read(Listing listing) throws SQLException {
        String database = queries.text("select current_database()");
        if (listing.containers(List.of(), List.of(ContainerDefinition.of(ContainerKind.DATABASE, database)))
                .isEmpty()) {
            return;
        }
        for (Schema schema :
                queries.list(SCHEMAS, row -> new Schema(row.getLong(1), row.getString(2), row.getLong(3)))) {
            schemasByParent
                    .computeIfAbsent(schema.parent(), parent -> new ArrayList<>())
                    .add(schema);
        }
        prepareSchemas(0, List.of(database));
        queries.forEach(TABLES, row -> add(row, DatasetKind.TABLE).estimatedRows(row.getLong("estimated_size")));
        queries.forEach(VIEWS, row -> add(row, DatasetKind.VIEW).viewSql(row.getString("sql")));
        queries.forEach(COLUMNS, row -> tables(row.getLong(1)).addColumn(row.getString(2), column(row)));
        queries.forEach(KEYS, row -> tables(row.getLong(1)).addKey(row.getString(2), key(row)));
        reportSchemas(0, List.of(database), listing);
    }

    private void prepareSchemas(long parent, List<String> parentPath) {
        for (Schema schema : schemasByParent.getOrDefault(parent, List.of())) {
            List<String> path = Listing.child(parentPath, schema.name());
            tablesBySchema.put(schema.oid(), new CaseBlindTables(path));
            prepareSchemas(schema.oid(), path);
        }
    }

    private void reportSchemas(long parent, List<String> parentPath, Listing listing) {
        Map<ContainerDefinition, Long> oids = new LinkedHashMap<>();
        for (Schema schema : schemasByParent.getOrDefault(parent, List.of())) {
            oids.put(ContainerDefinition.of(ContainerKind.SCHEMA, schema.name()), schema.oid());
        }
        for (ContainerDefinition schema : listing.containers(parentPath, List.copyOf(oids.keySet()))) {
            long oid = requireNonNull(oids.get(schema));
            List<String> path = Listing.child(parentPath, schema.name());
            listing.allDatasets(path, tables(oid).build());
            reportSchemas(oid, path, listing);
        }
    }

    private CaseBlindTables tables(long schema) {
        return requireNonNull(tablesBySchema.get(schema));
    }

    private DatasetDefinition.Builder add(ResultSet row, DatasetKind kind) throws SQLException {
        return tables(row.getLong(1)).add(row.getString(2), kind).comment(row.getString("comment"));
    }

    private static ColumnDefinition column(ResultSet row) throws SQLException {
        return DuckDbTypes.column(row.getString("column_name"), row.getString("data_type"))
                .withNullable(row.getBoolean("is_nullable"))
                .withDefaultValue(row.getString("fallback"))
                .withComment(row.getString("comment"));
    }

    private static KeyDefinition key(ResultSet row) throws SQLException {
        String name = row.getString("constraint_name");
        List<String> columns = Queries.texts(row, "constraint_column_names");
        return switch (row.getString("constraint_type")) {
            case "PRIMARY KEY" -> KeyDefinition.primary(name, columns);
            case "UNIQUE" -> KeyDefinition.unique(name, columns);
            default ->
                KeyDefinition.foreign(
                        name,
                        columns,
                        List.of(row.getString("referenced_table")),
                        Queries.texts(row, "referenced_column_names"));
        };
    }
}
