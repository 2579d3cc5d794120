package io.cairn.lineage;

import io.cairn.core.NameCase;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fixed set of tables. A name in the exact case wins over one that differs only in case. */
final class MapSchemaProvider implements SchemaProvider {
    private final Map<TableName, TableSchema> exact = new HashMap<>();
    private final Map<String, TableSchema> caseBlind = new HashMap<>();

    MapSchemaProvider(Map<TableName, List<String>> columnsByTable) {
        columnsByTable.forEach((name, columns) -> {
            TableSchema table = TableSchema.of(name, columns);
            exact.put(name, table);
            caseBlind.putIfAbsent(key(name), table);
        });
    }

    @Override
    public Optional<TableSchema> find(TableName written, Defaults defaults) {
        for (TableName candidate : defaults.candidates(written)) {
            TableSchema table = named(candidate);
            if (table != null) {
                return Optional.of(table);
            }
        }
        // A table that is listed by a short name is taken to lie where the defaults point.
        TableName qualified = defaults.qualify(written);
        List<String> parts = qualified.parts();
        for (int skipped = 1; skipped < parts.size(); skipped++) {
            TableName shorter = new TableName(parts.subList(skipped, parts.size()));
            TableSchema table = named(shorter);
            if (table != null && key(defaults.qualify(shorter)).equals(key(qualified))) {
                return table.columns().map(columns -> TableSchema.of(defaults.qualify(table.name()), columns));
            }
        }
        return Optional.empty();
    }

    private @Nullable TableSchema named(TableName name) {
        TableSchema table = exact.get(name);
        return table != null ? table : caseBlind.get(key(name));
    }

    private static String key(TableName name) {
        return NameCase.INSENSITIVE.key(name.toString());
    }
}
