package io.cairn.connectors.databricks;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.ReportedLineage;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.warehouse.InformationSchema;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseContents;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.connectors.warehouse.WarehouseSession;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A session with one SQL warehouse of a workspace. */
final class DatabricksSession extends WarehouseSession {
    private static final DatabricksDialect SQL = DatabricksDialect.INSTANCE;

    private final DatabricksEndpoint endpoint;
    private final String user;
    private final String defaultCatalog;

    private DatabricksSession(DatabricksEndpoint endpoint, WarehouseClient client, List<String> context) {
        super(client, endpoint.location(), endpoint.readsViews());
        this.endpoint = endpoint;
        this.user = context.get(0);
        this.defaultCatalog = context.get(1);
    }

    static DatabricksSession open(DatabricksEndpoint endpoint) {
        WarehouseClient client = endpoint.connect(Queries.TIME_LIMIT_SECONDS, Map.of());
        try {
            List<String> context = client.row("select current_user(), current_catalog()");
            return new DatabricksSession(endpoint, endpoint.enter(client), context);
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    /** A catalog may be bound to some workspaces only, so the workspace is part of the login. */
    @Override
    public String login() {
        return user + " at " + endpoint.location().server();
    }

    /** Whether the address covers tables that only this workspace has, and whose names another's may have too. */
    boolean coversHiveTables() {
        if (!endpoint.catalog().map(HiveMetastore::is).orElse(true)) {
            return false;
        }
        try {
            List<String> schemas = client.list("show schemas in hive_metastore", row -> row.getString(1));
            return !List.of("default").containsAll(schemas)
                    || !client.row("show tables in hive_metastore.default").isEmpty();
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            return false;
        }
    }

    /** That of the Unity Catalog metastore. */
    @Override
    public Optional<String> serverId() {
        try {
            return Optional.of(client.row("select current_metastore()").get(0))
                    .filter(id -> !id.isEmpty())
                    .map("metastore "::concat);
        } catch (WarehouseFailure e) {
            e.rethrowIfFinal();
            return Optional.empty();
        }
    }

    @Override
    protected InformationSchema informationSchema() {
        return new UnityCatalog(client, endpoint.catalog().orElse(""));
    }

    @Override
    protected String grantToList(String catalog) {
        return "GRANT USE CATALOG, BROWSE ON CATALOG " + SQL.quote(catalog) + " TO " + SQL.quote(user) + ";";
    }

    @Override
    protected String grantToRead(List<String> schema) {
        return "GRANT USE SCHEMA, SELECT ON SCHEMA " + SQL.path(schema) + " TO " + SQL.quote(user) + ";";
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        String table = SQL.path(dataset.path());
        return Optional.of(new WarehouseContents(
                client,
                table,
                (percent, byBlocks) -> table + " tablesample (" + percent + " percent) repeatable (1)",
                version(dataset, table)));
    }

    /** The last commit of a Delta table. */
    private Optional<String> version(DatasetDefinition dataset, String table) {
        if (dataset.kind() == DatasetKind.VIEW
                || dataset.kind() == DatasetKind.MATERIALIZED_VIEW
                || !"delta".equals(dataset.properties().get(UnityCatalog.FORMAT))) {
            return Optional.empty();
        }
        try {
            return client
                    .list(
                            "describe history " + table + " limit 1",
                            row -> row.getString("version") + " " + row.getString("timestamp") + " " + user)
                    .stream()
                    .findFirst();
        } catch (WarehouseFailure e) {
            // The table is then read as if it had changed, which also reports a lost session.
            return Optional.empty();
        }
    }

    @Override
    public Optional<QueryHistory> queryHistory() {
        return Optional.of(new DatabricksHistory(client, defaultCatalog, SQL.quote(user)));
    }

    @Override
    public Optional<ReportedLineage> reportedLineage() {
        return Optional.of(new LineageTables(client, SQL.quote(user)));
    }

    @Override
    public QueryConventions queryConventions() {
        return new QueryConventions() {
            @Override
            public List<String> searchPath(String database, String user) {
                return List.of("default");
            }

            @Override
            public boolean isSystemTable(List<String> path) {
                return QueryConventions.super.isSystemTable(path)
                        || (path.size() == 3 && path.get(0).equalsIgnoreCase("system"));
            }
        };
    }
}
