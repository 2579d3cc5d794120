package io.cairn.connectors.databricks;

import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.LoadContext;
import io.cairn.connectors.load.Storage;
import io.cairn.connectors.load.TableNames;
import io.cairn.connectors.load.TableWrite;
import io.cairn.connectors.warehouse.LoadDialect;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseFailure;
import io.cairn.connectors.warehouse.WarehouseSource;
import io.cairn.core.Address;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import io.cairn.core.schema.LogicalType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Databricks' tables and types, for loads. */
record DatabricksLoads(DatabricksEndpoint endpoint, WarehouseClient client) implements LoadDialect {
    private static final DatabricksDialect SQL = DatabricksDialect.INSTANCE;
    private static final int LONGEST_NAME = 255;
    private static final int COLUMNS_WITH_STATISTICS = 32;
    private static final Pattern NEEDS_MAPPING = Pattern.compile("[ ,;{}()\\n\\t=]");
    private static final String COLUMN_MAPPING = "'delta.columnMapping.mode' = 'name'";

    /** By default, timestamps in JSON are cut to milliseconds and null fields are left out. */
    private static final String EXACT_JSON =
            "map('timestampFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSSxxx', 'timestampNTZFormat', 'yyyy-MM-dd HH:mm:ss.SSSSSS', 'ignoreNullFields', 'false')";

    static DatabricksLoads open(Address address, Map<String, String> settings) {
        DatabricksEndpoint endpoint = new DatabricksEndpoint(address);
        return new DatabricksLoads(
                endpoint, endpoint.enter(endpoint.connect(WarehouseSource.STATEMENT_SECONDS, settings)));
    }

    @Override
    public List<String> path(String typed) {
        List<String> name = TableNames.parse(typed.toLowerCase(Locale.ROOT), NameCase.INSENSITIVE, 3, "schema.table");
        return LoadDialect.complete(name, endpoint.catalog(), endpoint.schema().orElse("default"), "catalog");
    }

    @Override
    public List<String> withSuffix(List<String> path, String suffix) {
        return List.of(
                path.get(0),
                path.get(1),
                TableNames.shorten(
                        path.get(2) + suffix.toLowerCase(Locale.ROOT).replaceAll("[ ./]", "_"), LONGEST_NAME));
    }

    @Override
    public List<String> enterDefaultSchema() {
        endpoint.schema().ifPresent(schema -> client.execute("use schema " + SQL.quote(schema)));
        return List.of(
                endpoint.catalog()
                        .orElseGet(() -> client.row("select current_catalog()").get(0)),
                endpoint.schema().orElse("default"));
    }

    @Override
    public boolean hasSchema(List<String> schema) {
        return client.list("show schemas in " + SQL.quote(schema.get(0)), row -> row.getString(1))
                .contains(schema.get(1));
    }

    @Override
    public List<Column> columns(List<String> path) {
        if (!HiveMetastore.is(path.get(0))) {
            return LoadDialect.columnsOf(new UnityCatalog(client, ""), path).stream()
                    .map(DatabricksLoads::withJsonForUnreadTypes)
                    .toList();
        }
        try {
            return describe("(select * from " + SQL.path(path) + ")");
        } catch (WarehouseFailure e) {
            if (e.code() != ErrorCode.SOURCE_NOT_FOUND) {
                throw e;
            }
            return List.of();
        }
    }

    @Override
    public List<Column> describe(String query) {
        return client.list(
                "describe query select * from " + query + " cairn_query",
                row -> withJsonForUnreadTypes(
                        LoadDialect.column(DatabricksTypes.column(row.getString(1), row.getString(2)))));
    }

    /** Databricks cuts a long struct short when it describes it. Its values are JSON all the same. */
    private static Column withJsonForUnreadTypes(Column column) {
        return column.type().kind() == LogicalType.Kind.OTHER
                        && String.valueOf(column.nativeType()).contains("<")
                ? column.withType(LogicalType.of(LogicalType.Kind.JSON)).withNativeType(column.nativeType())
                : column;
    }

    @Override
    public Facts facts(List<String> path) {
        return client.list(
                        "describe detail " + SQL.path(path),
                        row -> new Facts(
                                Objects.requireNonNullElse(row.getString("id"), ""),
                                Objects.requireNonNullElse(row.getString("clusteringColumns"), "")))
                .get(0);
    }

    @Override
    public Column storedAs(Column column) {
        String type = "variant".equals(column.nativeType())
                ? "variant"
                : nativeType(column.type()).orElse("string");
        return LoadDialect.column(DatabricksTypes.column(TableNames.shorten(column.name(), LONGEST_NAME), type));
    }

    /** Empty for what Databricks lacks, or cannot read from JSON. */
    private static Optional<String> nativeType(LogicalType type) {
        List<String> inner = type.fields().stream()
                .flatMap(field -> nativeType(field.type()).stream())
                .toList();
        if (inner.size() < type.fields().size()) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                switch (type.kind()) {
                    case BOOLEAN, BINARY, DATE -> type.kind().name().toLowerCase(Locale.ROOT);
                    case INT8 -> "tinyint";
                    case INT16 -> "smallint";
                    case INT32 -> "int";
                    case INT64 -> "bigint";
                    case FLOAT32 -> "float";
                    case FLOAT64 -> "double";
                    case DECIMAL ->
                        Storage.of(type) == Storage.DECIMAL
                                ? "decimal(" + type.parameters().get(0) + "," + Storage.scale(type) + ")"
                                : null;
                    case STRING, UUID -> "string";
                    case TIMESTAMP -> "timestamp_ntz";
                    case TIMESTAMP_TZ -> "timestamp";
                    case LIST -> "array<" + inner.get(0) + ">";
                    case MAP -> inner.get(0).equals("string") ? "map<string," + inner.get(1) + ">" : null;
                    case STRUCT ->
                        inner.isEmpty()
                                        || !type.fields().stream()
                                                .allMatch(field -> field.name().matches("[A-Za-z_]\\w*"))
                                ? null
                                : IntStream.range(0, inner.size())
                                        .mapToObj(index ->
                                                type.fields().get(index).name() + ":" + inner.get(index))
                                        .collect(Collectors.joining(",", "struct<", ">"));
                    case JSON, TIME, INTERVAL, OTHER -> null;
                });
    }

    /** The changes that Delta's type widening makes without rewriting a file. */
    @Override
    public boolean canWiden(Column existing, Column wider) {
        LogicalType.Kind from = existing.type().kind();
        return switch (wider.type().kind()) {
            case INT16, INT32, INT64 -> true;
            case FLOAT64 -> from != LogicalType.Kind.INT64 && from != LogicalType.Kind.DECIMAL;
            case DECIMAL -> from == LogicalType.Kind.DECIMAL;
            case TIMESTAMP -> from == LogicalType.Kind.DATE;
            default -> false;
        };
    }

    @Override
    public String reading(Column column) {
        String name = SQL.quote(column.name());
        return switch (column.type().kind()) {
            case JSON, LIST, MAP, STRUCT -> "to_json(" + name + ", " + EXACT_JSON + ")";
            case DATE, TIMESTAMP, TIMESTAMP_TZ, OTHER -> SQL.text(name);
            default -> name;
        };
    }

    @Override
    public String byCodePoint(String text) {
        return "(" + text + " collate UTF8_BINARY)";
    }

    @Override
    public String writing(Column column, String staged) {
        String type = String.valueOf(column.nativeType());
        return switch (column.type().kind()) {
            case JSON, LIST, MAP, STRUCT ->
                type.equals("variant")
                        ? "parse_json(" + staged + ")"
                        : "from_json(" + staged + ", " + SQL.literal(type) + ", map('mode', 'FAILFAST'))";
            case STRING -> staged;
            default -> "cast(" + staged + " as " + type + ")";
        };
    }

    @Override
    public String tableOptions(List<Column> columns, List<String> clusterBy) {
        List<String> properties = new ArrayList<>();
        if (needsMapping(columns)) {
            properties.add(COLUMN_MAPPING);
        }
        // Delta clusters only by columns that have statistics, which by default the first few do.
        int last = clusterBy.stream()
                .mapToInt(Column.names(columns)::indexOf)
                .max()
                .orElse(-1);
        int needed = columns.stream()
                .limit(last + 1L)
                .mapToInt(column -> leaves(column.type()))
                .sum();
        if (needed > COLUMNS_WITH_STATISTICS) {
            properties.add("'delta.dataSkippingNumIndexedCols' = '" + needed + "'");
        }
        return properties.isEmpty() ? "" : " tblproperties (" + String.join(", ", properties) + ")";
    }

    /** For its statistics, Delta counts each field of a struct as a column. */
    private static int leaves(LogicalType type) {
        return type.kind() == LogicalType.Kind.STRUCT
                ? type.fields().stream().mapToInt(field -> leaves(field.type())).sum()
                : 1;
    }

    /** Delta wants a feature switched on for some changes. Old readers cannot read such a table, so that is told. */
    @Override
    public void beforeAltering(List<String> path, TableWrite changes, LoadContext context) {
        List<String> features = new ArrayList<>();
        if (needsMapping(changes.added())) {
            features.add(COLUMN_MAPPING);
        }
        if (!changes.widened().isEmpty()) {
            features.add("'delta.enableTypeWidening' = 'true'");
        }
        if (Stream.concat(changes.added().stream(), changes.widened().stream())
                .anyMatch(column -> String.valueOf(column.nativeType()).contains("timestamp_ntz"))) {
            features.add("'delta.feature.timestampNtz' = 'supported'");
        }
        if (!features.isEmpty()) {
            client.execute(
                    "alter table " + SQL.path(path) + " set tblproperties (" + String.join(", ", features) + ")");
            context.warn("The changes to " + Fqn.format(path) + " needed " + String.join(", ", features)
                    + ", which old Delta readers lack.");
        }
    }

    private static boolean needsMapping(List<Column> columns) {
        return columns.stream()
                .anyMatch(column -> NEEDS_MAPPING.matcher(column.name()).find());
    }

    @Override
    public String newTypeWords() {
        return "type";
    }

    @Override
    public String overwriteWords() {
        return "overwrite";
    }
}
