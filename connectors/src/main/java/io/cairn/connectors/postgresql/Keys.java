package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * A database's primary, unique and foreign keys. A foreign key that only partitions declare still says how the table
 * joins, so it is shown once on the root, without a name; a partition's own unique key says nothing of the whole.
 */
final class Keys {
    private static final String PARTITION_KEYS_PROPERTY = "foreign keys declared only on partitions";

    private static final String COLUMN_NAMES = """
            array(select (select attname::text from pg_attribute where attrelid = %s and attnum = part.number)
                  from unnest(%s) with ordinality part(number, position) order by position)
            """;

    private static final String KEYS =
            """
            select conrelid, confrelid, contype, conname, %s as columns,
                   case when contype = 'f' then %s end as referenced_columns
            from pg_constraint
            where contype in ('p', 'u', 'f') and conparentid = 0
            order by conrelid, position(contype::text in 'puf'), conname
            """.formatted(COLUMN_NAMES.formatted("conrelid", "conkey"), COLUMN_NAMES.formatted("confrelid", "confkey"));

    private final Map<Long, List<KeyDefinition>> declared = new HashMap<>();
    private final Map<Long, Set<KeyDefinition>> fromPartitions = new HashMap<>();

    private Keys() {}

    static Keys read(Queries queries, Relations relations) throws SQLException {
        Keys keys = new Keys();
        queries.forEach(KEYS, row -> keys.add(row, relations));
        return keys;
    }

    private void add(ResultSet row, Relations relations) throws SQLException {
        long table = row.getLong("conrelid");
        Relation root = relations.root(table).orElse(null);
        if (root == null) {
            return;
        }
        KeyDefinition key = key(row, relations);
        if (root.oid() == table) {
            declared.computeIfAbsent(table, oid -> new ArrayList<>()).add(key);
        } else if (key.kind() == KeyDefinition.Kind.FOREIGN) {
            fromPartitions
                    .computeIfAbsent(root.oid(), oid -> new TreeSet<>(Comparator.comparing(KeyDefinition::toString)))
                    .add(unnamed(key));
        }
    }

    private static KeyDefinition key(ResultSet row, Relations relations) throws SQLException {
        String name = row.getString("conname");
        List<String> columns = Queries.texts(row, "columns");
        return switch (row.getString("contype")) {
            case "p" -> KeyDefinition.primary(name, columns);
            case "u" -> KeyDefinition.unique(name, columns);
            default ->
                KeyDefinition.foreign(
                        name,
                        columns,
                        relations
                                .root(row.getLong("confrelid"))
                                .map(Relation::path)
                                .orElse(List.of()),
                        Queries.texts(row, "referenced_columns"));
        };
    }

    private static KeyDefinition unnamed(KeyDefinition key) {
        return new KeyDefinition(key.kind(), null, key.columns(), key.referencedPath(), key.referencedColumns());
    }

    void addTo(Relation relation, DatasetDefinition.Builder dataset) {
        List<KeyDefinition> own = declared.getOrDefault(relation.oid(), List.of());
        own.forEach(dataset::key);
        StringJoiner lifted = new StringJoiner(", ");
        for (KeyDefinition key : fromPartitions.getOrDefault(relation.oid(), Set.of())) {
            if (own.stream().map(Keys::unnamed).noneMatch(key::equals)) {
                dataset.key(key);
                lifted.add("(" + String.join(", ", key.columns()) + ")");
                dataset.property(PARTITION_KEYS_PROPERTY, lifted.toString());
            }
        }
    }
}
