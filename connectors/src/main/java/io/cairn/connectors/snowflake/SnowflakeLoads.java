package io.cairn.connectors.snowflake;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.load.ValueException;
import io.cairn.connectors.warehouse.LoadDialect;
import io.cairn.connectors.warehouse.ParquetFiles;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseSource;
import io.cairn.core.Address;
import io.cairn.core.NameCase;
import io.cairn.core.schema.LogicalType;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Snowflake's tables and types, for loads. */
record SnowflakeLoads(SnowflakeEndpoint endpoint, WarehouseClient client, boolean writes) implements LoadDialect {
    private static final SnowflakeDialect SQL = SnowflakeDialect.INSTANCE;
    private static final int LONGEST_NAME = 255;
    private static final Pattern MANY_DIGITS = Pattern.compile("[\\d.]{39}");
    private static final Pattern NUMBER = Pattern.compile("NUMBER\\((\\d+),0\\)");

    static SnowflakeLoads open(Address address, boolean writes) {
        SnowflakeEndpoint endpoint = new SnowflakeEndpoint(address);
        return new SnowflakeLoads(endpoint, endpoint.connect(WarehouseSource.STATEMENT_SECONDS), writes);
    }

    @Override
    public List<String> path(String typed) {
        return LoadDialect.complete(
                TableNames.parse(typed, NameCase.UPPER, 3, "schema.table"),
                endpoint.database(),
                endpoint.schema().orElse("PUBLIC"),
                "database");
    }

    @Override
    public List<String> withSuffix(List<String> path, String suffix) {
        return List.of(
                path.get(0),
                path.get(1),
                TableNames.shorten(path.get(2) + NameCase.UPPER.fold(suffix, false), LONGEST_NAME));
    }

    @Override
    public List<String> enterDefaultSchema() {
        endpoint.schema().ifPresent(schema -> client.execute("use schema " + SQL.quote(schema)));
        return endpoint.database()
                .map(database -> List.of(database, endpoint.schema().orElse("PUBLIC")))
                .orElse(List.of());
    }

    @Override
    public boolean hasSchema(List<String> schema) {
        return !client.row("select 1 from " + SQL.quote(schema.get(0))
                        + ".information_schema.schemata where schema_name = " + SQL.literal(schema.get(1)))
                .isEmpty();
    }

    /** A target's small whole numbers are shown by their digits, so that a value with too many is found before it is sent. */
    @Override
    public List<Column> columns(List<String> path) {
        return LoadDialect.columnsOf(new SnowflakeSchema(client, "", ""), path).stream()
                .map(column -> writes ? byDigits(column) : column)
                .toList();
    }

    private static Column byDigits(Column column) {
        Matcher number = NUMBER.matcher(String.valueOf(column.nativeType()));
        return number.matches()
                ? column.withType(LogicalType.of(LogicalType.Kind.DECIMAL, Integer.valueOf(number.group(1)), 0))
                        .withNativeType(column.nativeType())
                : column;
    }

    @Override
    public List<Column> describe(String query) {
        return client.describe("select * from " + query + " limit 0", (result, index) -> {
            String name = result.getColumnTypeName(index)
                    .replace("TIMESTAMP", "TIMESTAMP_")
                    .replace("__", "_")
                    .replace("VARCHAR", "TEXT")
                    .replace("DOUBLE", "FLOAT");
            return LoadDialect.column(new SnowflakeType(
                            name, -1, result.getPrecision(index), result.getScale(index), result.getScale(index))
                    .column(result.getColumnLabel(index)));
        });
    }

    @Override
    public Facts facts(List<String> path) {
        List<String> row = client.row("select " + SQL.epochMillis("created") + ", clustering_key from "
                + SQL.quote(path.get(0)) + ".information_schema.tables where table_schema = " + SQL.literal(path.get(1))
                + " and table_name = " + SQL.literal(path.get(2)));
        return row.isEmpty() ? new Facts("", "") : new Facts(row.get(0), row.get(1));
    }

    @Override
    public Column storedAs(Column column) {
        LogicalType type = column.type();
        int digits = Math.min(9, ParquetFiles.isTemporal(column) ? Storage.fractionDigits(type) : 0);
        SnowflakeType stored = switch (type.kind()) {
            case INT8, INT16, INT32, INT64 -> new SnowflakeType("NUMBER", -1, Storage.MAX_DECIMAL_DIGITS, 0, -1);
            case DECIMAL ->
                column.storage() == Storage.DECIMAL && Storage.scale(type) < Storage.MAX_DECIMAL_DIGITS
                        ? new SnowflakeType("NUMBER", -1, type.parameters().get(0), Storage.scale(type), -1)
                        : named("TEXT", -1);
            case FLOAT32, FLOAT64 -> named("FLOAT", -1);
            case BOOLEAN, BINARY, DATE -> named(type.kind().name(), -1);
            case TIME -> named("TIME", digits);
            case TIMESTAMP -> named("TIMESTAMP_NTZ", digits);
            case TIMESTAMP_TZ -> named("TIMESTAMP_TZ", digits);
            case JSON, LIST, MAP, STRUCT -> named("VARIANT", -1);
            case STRING, UUID, INTERVAL, OTHER -> named("TEXT", -1);
        };
        String name = NameCase.UPPER.fold(column.name(), !SnowflakeDialect.isPlain(column.name()));
        return byDigits(LoadDialect.column(stored.column(TableNames.shorten(name, LONGEST_NAME))));
    }

    private static SnowflakeType named(String name, int fractionDigits) {
        return new SnowflakeType(name, -1, -1, -1, fractionDigits);
    }

    /** Snowflake can lengthen a string or a number, and change no more. */
    @Override
    public boolean canWiden(Column existing, Column wider) {
        LogicalType.Kind kind = existing.type().kind();
        return kind == wider.type().kind()
                && (kind == LogicalType.Kind.STRING
                        || (kind == LogicalType.Kind.DECIMAL
                                && Storage.scale(existing.type()) == Storage.scale(wider.type())));
    }

    /** A VARIANT would round a longer number to a double. */
    @Override
    public void check(Column column, String text) {
        if (MANY_DIGITS.matcher(text).find()) {
            try (JsonParser parser = JsonText.parser(text)) {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token.isNumeric() && parser.getDecimalValue().precision() > Storage.MAX_DECIMAL_DIGITS) {
                        throw new ValueException("has a number of more than 38 digits, which a VARIANT would round");
                    }
                }
            }
        }
    }

    @Override
    public String reading(Column column) {
        String name = SQL.quote(column.name());
        return switch (column.type().kind()) {
            case DATE -> "to_varchar(" + name + ", 'YYYY-MM-DD')";
            case TIME -> "to_varchar(" + name + ", 'HH24:MI:SS.FF9')";
            case TIMESTAMP -> "to_varchar(" + name + ", 'YYYY-MM-DD HH24:MI:SS.FF9')";
            case TIMESTAMP_TZ -> "to_varchar(" + name + ", 'YYYY-MM-DD HH24:MI:SS.FF9TZH:TZM')";
            case JSON, LIST, MAP, STRUCT -> SQL.json(name);
            case OTHER ->
                String.valueOf(column.nativeType()).startsWith("GEO")
                        ? "st_asewkt(" + name + ")"
                        : "VECTOR".equals(column.nativeType())
                                ? "to_json(cast(" + name + " as array))"
                                : SQL.text(name);
            default -> name;
        };
    }

    @Override
    public String byCodePoint(String text) {
        return "collate(" + text + ", '')";
    }

    @Override
    public String writing(Column column, String staged) {
        return switch (column.type().kind()) {
            case JSON, LIST, MAP, STRUCT -> "cast(parse_json(" + staged + ") as " + column.nativeType() + ")";
            default -> ParquetFiles.isTemporal(column) ? "cast(" + staged + " as " + column.nativeType() + ")" : staged;
        };
    }

    @Override
    public String newTypeWords() {
        return "set data type";
    }

    @Override
    public String overwriteWords() {
        return "overwrite into";
    }
}
