package io.cairn.connectors.databricks;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.warehouse.InformationSchema;
import io.cairn.connectors.warehouse.Keys;
import io.cairn.connectors.warehouse.ListedTable;
import io.cairn.connectors.warehouse.Slice;
import io.cairn.connectors.warehouse.Tags;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The information schema in the {@code system} catalog, which spans the metastore and needs no grant of its own. */
final class UnityCatalog implements InformationSchema {
    static final String FORMAT = "format";

    private static final DatabricksDialect SQL = DatabricksDialect.INSTANCE;
    private static final Set<String> SYSTEM_CATALOGS = Set.of("system", "samples", "__databricks_internal");

    /** A pipeline keeps the rows of its materialized views and streaming tables in tables of its own. */
    private static final String OF_USERS =
            "table_schema <> 'information_schema' and not startswith(table_name, '__materialization_mat_')";

    private static final String TABLES = """
            select table_schema, table_name, table_type, table_owner, comment, data_source_format, storage_path
            from system.information_schema.tables where %s and %s order by 1, 2""";

    private static final String COLUMNS = """
            select table_schema, table_name, column_name, full_data_type, is_nullable, column_default, comment
            from system.information_schema.columns where %s order by table_schema, table_name, ordinal_position""";

    private static final String KEYS = """
            select c.table_schema, c.table_name, c.constraint_type, c.constraint_name, k.ordinal_position, k.column_name,
              p.table_catalog, p.table_schema, p.table_name, p.column_name
            from system.information_schema.table_constraints c
            join system.information_schema.key_column_usage k on k.constraint_catalog = c.constraint_catalog
              and k.constraint_schema = c.constraint_schema and k.constraint_name = c.constraint_name
            left join system.information_schema.referential_constraints r on r.constraint_catalog = c.constraint_catalog
              and r.constraint_schema = c.constraint_schema and r.constraint_name = c.constraint_name
            left join system.information_schema.key_column_usage p on p.constraint_catalog = r.unique_constraint_catalog
              and p.constraint_schema = r.unique_constraint_schema and p.constraint_name = r.unique_constraint_name
              and p.ordinal_position = k.position_in_unique_constraint
            where c.table_catalog = %s and c.constraint_type in ('PRIMARY KEY', 'UNIQUE', 'FOREIGN KEY')""";

    private static final String TAGS = """
            select tag_name, tag_value, schema_name, table_name, column_name from system.information_schema.column_tags where catalog_name = %1$s
            union all select tag_name, tag_value, schema_name, table_name, null from system.information_schema.table_tags where catalog_name = %1$s
            union all select tag_name, tag_value, schema_name, null, null from system.information_schema.schema_tags where catalog_name = %1$s
            union all select tag_name, tag_value, null, null, null from system.information_schema.catalog_tags where catalog_name = %1$s""";

    private static final String CLASSIFIED = "class.";

    private final WarehouseClient client;
    private final String addressed;

    UnityCatalog(WarehouseClient client, String addressed) {
        this.client = client;
        this.addressed = addressed;
    }

    @Override
    public List<ContainerDefinition> databases() {
        Map<String, ContainerDefinition> catalogs = new TreeMap<>();
        client.forEach(
                "show catalogs",
                row -> catalogs.put(
                        row.getString(1), ContainerDefinition.of(ContainerKind.DATABASE, row.getString(1))));
        catalogs.keySet().removeIf(name -> SYSTEM_CATALOGS.contains(name) && !name.equals(addressed));
        if (!catalogs.keySet().stream().allMatch(HiveMetastore::is)) {
            client.forEach(
                    "select catalog_name, comment, catalog_owner from system.information_schema.catalogs",
                    row -> catalogs.replace(row.getString(1), container(ContainerKind.DATABASE, row)));
        }
        return List.copyOf(catalogs.values());
    }

    @Override
    public String census(List<String> catalogs) {
        return "select table_catalog, table_schema, count(*) from system.information_schema.tables where table_catalog in "
                + SQL.literals(catalogs) + " and " + OF_USERS + " group by 1, 2";
    }

    @Override
    public boolean readApart(String catalog, Listing listing) {
        if (HiveMetastore.is(catalog)) {
            new HiveMetastore(client, catalog, listing).read();
        }
        return HiveMetastore.is(catalog);
    }

    @Override
    public List<ContainerDefinition> schemas(String catalog) {
        return client.list(
                "select schema_name, comment, schema_owner from system.information_schema.schemata where catalog_name = "
                        + SQL.literal(catalog) + " and schema_name <> 'information_schema' order by 1",
                row -> container(ContainerKind.SCHEMA, row));
    }

    private static ContainerDefinition container(ContainerKind kind, ResultSet row) throws SQLException {
        return new ContainerDefinition(kind, row.getString(1), null, row.getString(2), row.getString(3));
    }

    @Override
    public List<ListedTable> tables(Slice slice) {
        return client.list(TABLES.formatted(OF_USERS, condition(slice)), row -> {
            ListedTable table = table(
                    List.of(slice.database(), row.getString(1), row.getString(2)),
                    row.getString(3),
                    row.getString(6),
                    row.getString(7));
            table.definition().owner(row.getString(4)).comment(row.getString(5));
            return table;
        });
    }

    static ListedTable table(List<String> path, String type, @Nullable String format, @Nullable String location) {
        DatasetKind kind = switch (type) {
            case "VIEW", "METRIC_VIEW" -> DatasetKind.VIEW;
            case "MATERIALIZED_VIEW" -> DatasetKind.MATERIALIZED_VIEW;
            case "EXTERNAL", "EXTERNAL_SHALLOW_CLONE", "FOREIGN" -> DatasetKind.EXTERNAL_TABLE;
            default -> DatasetKind.TABLE;
        };
        ListedTable table = ListedTable.of(path, kind, type);
        if (format != null && !table.isView()) {
            table.definition().property(FORMAT, format.toLowerCase(Locale.ROOT));
        }
        if (location != null && kind == DatasetKind.EXTERNAL_TABLE) {
            table.definition().property("location", location);
        }
        return table;
    }

    @Override
    public List<String> names(String catalog, String schema) {
        return client.list("show tables in " + SQL.path(List.of(catalog, schema)), row -> row.getString("tableName"));
    }

    @Override
    public void complete(String catalog, Map<List<String>, ListedTable> tables, InventorySink sink) {
        new DatabricksViews(client, catalog, tables).addSql(sink);
        Keys keys = new Keys();
        client.forEach(KEYS.formatted(SQL.literal(catalog)), row -> {
            KeyDefinition.Kind kind =
                    KeyDefinition.Kind.valueOf(row.getString(3).replace(" KEY", ""));
            List<String> referenced = present(row.getString(7), row.getString(8), row.getString(9));
            if (kind != KeyDefinition.Kind.FOREIGN || !referenced.isEmpty()) {
                keys.add(
                        new Keys.Key(
                                List.of(catalog, row.getString(1), row.getString(2)),
                                kind,
                                row.getString(4),
                                referenced),
                        row.getInt(5),
                        row.getString(6),
                        row.getString(10));
            }
        });
        keys.addTo(tables);
    }

    @Override
    public Optional<Tags> tags(String catalog, InventorySink sink) {
        Tags tags = new Tags();
        client.forEach(TAGS.formatted(SQL.literal(catalog)), row -> {
            List<String> path = present(catalog, row.getString(3), row.getString(4));
            String name = row.getString(1);
            String column = row.getString(5);
            tags.add(path, column, name, row.getString(2));
            if (column != null && name.startsWith(CLASSIFIED)) {
                tags.addSensitive(path, column, name.substring(CLASSIFIED.length()));
            }
        });
        return Optional.of(tags);
    }

    @Override
    public void columns(Slice slice, ColumnSink sink) {
        client.forEach(
                COLUMNS.formatted(condition(slice)),
                row -> sink.column(
                        row.getString(1),
                        row.getString(2),
                        DatabricksTypes.column(row.getString(3), row.getString(4))
                                .withNullable(!"NO".equals(row.getString(5)))
                                .withDefaultValue(row.getString(6))
                                .withComment(row.getString(7))));
    }

    @Override
    public String oneTableOfEachSchema(String catalog) {
        return "select table_schema, min(table_name) from system.information_schema.tables where table_catalog = "
                + SQL.literal(catalog) + " and " + OF_USERS + " group by 1 order by 1";
    }

    private static String condition(Slice slice) {
        return "table_catalog = " + SQL.literal(slice.database()) + " and "
                + slice.condition(SQL, "table_schema", "table_name");
    }

    static List<String> present(@Nullable String... parts) {
        return Arrays.stream(parts).flatMap(Stream::ofNullable).toList();
    }
}
