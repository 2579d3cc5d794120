package io.cairn.connectors.snowflake;

import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.history.QueryHistory;
import io.cairn.connectors.history.ReportedLineage;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.warehouse.InformationSchema;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.connectors.warehouse.WarehouseSession;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.DatasetDefinition;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A session with one Snowflake account, under one role. */
final class SnowflakeSession extends WarehouseSession {
    private static final SnowflakeDialect SQL = SnowflakeDialect.INSTANCE;

    private final SnowflakeEndpoint endpoint;
    private final String user;
    private final String role;
    private final String account;
    private final SnowflakeContents contents;

    private SnowflakeSession(SnowflakeEndpoint endpoint, WarehouseClient client, List<String> context) {
        super(client, endpoint.location(), endpoint.readsViews());
        this.endpoint = endpoint;
        this.user = context.get(0);
        this.role = context.get(1);
        this.account = context.get(2) + "." + context.get(3);
        this.contents = new SnowflakeContents(client);
    }

    static SnowflakeSession open(SnowflakeEndpoint endpoint) {
        WarehouseClient client = endpoint.connect(Queries.TIME_LIMIT_SECONDS);
        try {
            List<String> context = client.row(
                    "select current_user(), current_role(), current_region(), current_account(), current_warehouse()");
            if (context.get(4).isEmpty()) {
                throw new WarehouseFailure(ErrorCode.PERMISSION_DENIED, SnowflakeFailures.NO_WAREHOUSE);
            }
            return new SnowflakeSession(endpoint, client, context);
        } catch (RuntimeException e) {
            client.close();
            throw e;
        }
    }

    /** Each role sees other things, so it is part of the login. */
    @Override
    public String login() {
        return user + " as " + role;
    }

    @Override
    public Optional<String> serverId() {
        return Optional.of(account);
    }

    @Override
    protected InformationSchema informationSchema() {
        return new SnowflakeSchema(client, endpoint.database().orElse(""), SQL.typed(role));
    }

    @Override
    protected String grantToList(String database) {
        return Stream.of(
                        "USAGE ON",
                        "USAGE ON ALL SCHEMAS IN",
                        "REFERENCES ON ALL TABLES IN",
                        "REFERENCES ON ALL VIEWS IN")
                .map(what -> grant(what + " DATABASE " + SQL.typed(database)))
                .collect(Collectors.joining(" "));
    }

    @Override
    protected String grantToRead(List<String> schema) {
        return grant("SELECT ON ALL TABLES IN SCHEMA " + SQL.typed(schema.get(0)) + "." + SQL.typed(schema.get(1)));
    }

    private String grant(String what) {
        return "GRANT " + what + " TO ROLE " + SQL.typed(role) + ";";
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        return Optional.of(contents.of(dataset));
    }

    @Override
    public Optional<QueryHistory> queryHistory() {
        return Optional.of(new SnowflakeHistory(client, endpoint.database(), SQL.typed(role)));
    }

    @Override
    public Optional<ReportedLineage> reportedLineage() {
        return Optional.of(new AccessHistory(client, SQL.typed(role)));
    }

    @Override
    public QueryConventions queryConventions() {
        return new QueryConventions() {
            @Override
            public List<String> searchPath(String database, String user) {
                return List.of("PUBLIC");
            }

            @Override
            public boolean isSystemTable(List<String> path) {
                return QueryConventions.super.isSystemTable(path)
                        || (path.size() == 3 && path.get(0).equals("SNOWFLAKE"));
            }
        };
    }
}
