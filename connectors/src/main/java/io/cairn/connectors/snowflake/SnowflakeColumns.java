package io.cairn.connectors.snowflake;

import io.cairn.connectors.warehouse.InformationSchema;
import io.cairn.connectors.warehouse.NestedTypes;
import io.cairn.connectors.warehouse.Slice;
import io.cairn.connectors.warehouse.WarehouseClient;
import io.cairn.connectors.warehouse.WarehouseDialect;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ColumnDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the columns of a slice. The insides of structured types are in two further views, linked by identifiers. */
final class SnowflakeColumns {
    private static final String COLUMNS = """
            select table_schema, table_name, column_name, dtd_identifier, is_nullable, column_default, comment, is_identity, %s
            from %s.information_schema.columns where %s order by table_schema, table_name, ordinal_position""";

    private static final String INSIDES = """
            select object_schema, object_name, row_identifier, field_name, dtd_identifier, ordinal_position, %1$s
            from %2$s.information_schema.fields where %3$s
            union all
            select object_schema, object_name, collection_type_identifier, 'element', dtd_identifier, 1, %1$s
            from %2$s.information_schema.element_types where %3$s
            order by 6""";

    private record Holder(
            String schema, String table, @Nullable String identifier) {}

    private record Part(String name, SnowflakeType type, Holder self) {}

    private final WarehouseClient client;
    private final Slice slice;
    private final Map<Holder, List<Part>> insides = new HashMap<>();

    SnowflakeColumns(WarehouseClient client, Slice slice) {
        this.client = client;
        this.slice = slice;
    }

    void read(InformationSchema.ColumnSink sink) {
        WarehouseDialect sql = client.dialect();
        String database = sql.quote(slice.database());
        client.forEach(
                INSIDES.formatted(
                        SnowflakeType.COLUMNS, database, slice.condition(sql, "object_schema", "object_name")),
                row -> insides.computeIfAbsent(holder(row, 3), unused -> new ArrayList<>())
                        .add(new Part(row.getString(4), SnowflakeType.read(row, 7), holder(row, 5))));
        client.forEach(
                COLUMNS.formatted(SnowflakeType.COLUMNS, database, slice.condition(sql, "table_schema", "table_name")),
                row -> sink.column(
                        row.getString(1),
                        row.getString(2),
                        column(new Part(row.getString(3), SnowflakeType.read(row, 9), holder(row, 4)))
                                .withNullable(!"NO".equals(row.getString(5)))
                                .withDefaultValue("YES".equals(row.getString(8)) ? "identity" : row.getString(6))
                                .withComment(SnowflakeSchema.unlessEmpty(row.getString(7)))));
    }

    private static Holder holder(ResultSet row, int identifier) throws SQLException {
        return new Holder(row.getString(1), row.getString(2), row.getString(identifier));
    }

    private ColumnDefinition column(Part part) {
        List<ColumnDefinition> inner = insides.getOrDefault(part.self(), List.of()).stream()
                .map(this::column)
                .toList();
        if (inner.isEmpty()) {
            return part.type().column(part.name());
        }
        String type = part.type().name();
        String text = inner.stream()
                .map(field -> (type.equals("OBJECT") ? Fqn.quote(field.name()) + " " : "") + field.nativeType())
                .collect(Collectors.joining(", ", type + "(", ")"));
        return switch (type) {
            case "ARRAY" -> NestedTypes.list(part.name(), text, inner.get(0));
            case "MAP" -> NestedTypes.map(part.name(), text, inner.get(0), inner.get(inner.size() - 1));
            default -> NestedTypes.struct(part.name(), text, inner);
        };
    }
}
