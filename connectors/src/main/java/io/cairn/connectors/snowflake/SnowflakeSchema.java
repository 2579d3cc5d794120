package io.cairn.connectors.snowflake;

import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.warehouse.InformationSchema;
import io.cairn.connectors.warehouse.ListedTable;
import io.cairn.connectors.warehouse.Slice;
import io.cairn.connectors.warehouse.Tags;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetKind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Snowflake's INFORMATION_SCHEMA, with SHOW and ACCOUNT_USAGE for what that lacks. */
final class SnowflakeSchema implements InformationSchema {
    private static final SnowflakeDialect SQL = SnowflakeDialect.INSTANCE;
    private static final Set<String> SYSTEM_DATABASES = Set.of("SNOWFLAKE", "SNOWFLAKE_SAMPLE_DATA");
    private static final String OF_USERS = "table_schema <> 'INFORMATION_SCHEMA' and table_type <> 'TEMPORARY TABLE'";

    private static final String TABLES = """
            select table_schema, table_name, table_type, table_owner, comment, row_count, bytes,
              is_dynamic, is_iceberg, is_transient, clustering_key
            from %s.information_schema.tables where %s and %s order by 1, 2""";

    private static final String TAGS = """
            select domain, object_schema, object_name, column_name, tag_database, tag_name, tag_value
            from snowflake.account_usage.tag_references
            where object_deleted is null and (object_database = %1$s or (domain = 'DATABASE' and object_name = %1$s))""";

    private final WarehouseClient client;
    private final String addressed;
    private final String role;
    private final SnowflakeViews views;
    private boolean tagsAreHidden;

    SnowflakeSchema(WarehouseClient client, String addressed, String role) {
        this.client = client;
        this.addressed = addressed;
        this.role = role;
        this.views = new SnowflakeViews(client, role);
    }

    @Override
    public List<ContainerDefinition> databases() {
        Map<String, ContainerDefinition> databases = new LinkedHashMap<>();
        Show.all(client, "databases", row -> {
            String name = row.getString("name");
            if (name.equals(addressed) || !(SYSTEM_DATABASES.contains(name) || name.startsWith("USER$"))) {
                databases.put(
                        name,
                        new ContainerDefinition(
                                ContainerKind.DATABASE,
                                name,
                                null,
                                unlessEmpty(row.getString("comment")),
                                unlessEmpty(row.getString("owner"))));
            }
        });
        return List.copyOf(databases.values());
    }

    @Override
    public String census(List<String> databases) {
        return databases.stream()
                .map(database -> "select table_catalog, table_schema, count(*) from " + SQL.quote(database)
                        + ".information_schema.tables where " + OF_USERS + " group by 1, 2")
                .collect(Collectors.joining(" union all "));
    }

    @Override
    public List<ContainerDefinition> schemas(String database) {
        return client.list(
                "select schema_name, comment, schema_owner from " + SQL.quote(database)
                        + ".information_schema.schemata where schema_name <> 'INFORMATION_SCHEMA' order by 1",
                row -> new ContainerDefinition(
                        ContainerKind.SCHEMA, row.getString(1), null, unlessEmpty(row.getString(2)), row.getString(3)));
    }

    @Override
    public List<ListedTable> tables(Slice slice) {
        return client.list(
                TABLES.formatted(
                        SQL.quote(slice.database()), OF_USERS, slice.condition(SQL, "table_schema", "table_name")),
                row -> {
                    String type = type(row);
                    ListedTable table = ListedTable.of(
                            List.of(slice.database(), row.getString(1), row.getString(2)), kind(type), type);
                    table.definition()
                            .owner(row.getString(4))
                            .comment(unlessEmpty(row.getString(5)))
                            .estimatedRows(count(row.getString(6)))
                            .estimatedBytes(count(row.getString(7)));
                    Optional.ofNullable(row.getString(11))
                            .ifPresent(key -> table.definition().property("clustered by", key));
                    return table;
                });
    }

    private static String type(ResultSet row) throws SQLException {
        if ("YES".equals(row.getString(8))) {
            return SnowflakeViews.DYNAMIC_TABLE;
        }
        if (!row.getString(3).equals("BASE TABLE")) {
            return row.getString(3);
        }
        return "YES".equals(row.getString(9))
                ? "ICEBERG TABLE"
                : "YES".equals(row.getString(10)) ? "TRANSIENT TABLE" : "TABLE";
    }

    private static DatasetKind kind(String type) {
        return switch (type) {
            case "VIEW" -> DatasetKind.VIEW;
            case "MATERIALIZED VIEW", SnowflakeViews.DYNAMIC_TABLE -> DatasetKind.MATERIALIZED_VIEW;
            case "EXTERNAL TABLE" -> DatasetKind.EXTERNAL_TABLE;
            default -> DatasetKind.TABLE;
        };
    }

    @Override
    public List<String> names(String database, String schema) {
        Set<String> names = new LinkedHashSet<>();
        Show.all(
                client,
                "terse objects in schema " + SQL.path(List.of(database, schema)),
                row -> names.add(row.getString("name")));
        return List.copyOf(names);
    }

    @Override
    public void complete(String database, Map<List<String>, ListedTable> tables, InventorySink sink) {
        views.addSql(database, tables, sink);
        new SnowflakeKeys(client, database, sink).addTo(tables);
    }

    @Override
    public Optional<Tags> tags(String database, InventorySink sink) {
        Tags tags = new Tags();
        try {
            if (!tagsAreHidden) {
                client.forEach(TAGS.formatted(SQL.literal(database)), row -> addTag(tags, database, row));
                return Optional.of(tags);
            }
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            if (!e.isHidden()) {
                sink.notice(List.of(database), "Tags are unknown. " + e.getMessage());
                return Optional.empty();
            }
            tagsAreHidden = true;
        }
        sink.notice(
                List.of(database),
                "Tags are unknown. Run GRANT DATABASE ROLE SNOWFLAKE.GOVERNANCE_VIEWER TO ROLE " + role + ".");
        return Optional.empty();
    }

    private static void addTag(Tags tags, String database, ResultSet row) throws SQLException {
        List<String> path = switch (row.getString(1)) {
            case "DATABASE" -> List.of(database);
            case "SCHEMA" -> List.of(database, row.getString(3));
            case "TABLE", "COLUMN", "VIEW", "MATERIALIZED VIEW", "EXTERNAL TABLE", "DYNAMIC TABLE", "ICEBERG TABLE" ->
                List.of(database, row.getString(2), row.getString(3));
            default -> List.of();
        };
        String column = unlessEmpty(row.getString(4));
        tags.add(path, column, row.getString(6), row.getString(7));
        if (column != null && "SNOWFLAKE".equals(row.getString(5)) && "SEMANTIC_CATEGORY".equals(row.getString(6))) {
            tags.addSensitive(path, column, row.getString(7));
        }
    }

    @Override
    public void columns(Slice slice, ColumnSink sink) {
        new SnowflakeColumns(client, slice).read(sink);
    }

    @Override
    public String oneTableOfEachSchema(String database) {
        return "select table_schema, min(table_name) from " + SQL.quote(database) + ".information_schema.tables where "
                + OF_USERS + " group by 1 order by 1";
    }

    private static @Nullable Long count(@Nullable String text) {
        return text == null ? null : Long.valueOf(text);
    }

    static @Nullable String unlessEmpty(@Nullable String text) {
        return text == null || text.isEmpty() ? null : text;
    }
}
