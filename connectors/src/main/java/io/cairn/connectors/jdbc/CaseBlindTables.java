package io.cairn.connectors.jdbc;

import io.cairn.core.NameCase;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.KeyDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Assembles the datasets of one container, in a system whose foreign keys stay within a container and spell their
 * target however their author did.
 */
public final class CaseBlindTables {
    private record Table(
            List<String> path, DatasetDefinition.Builder definition, List<String> columns, List<KeyDefinition> keys) {}

    private final List<String> container;
    private final Map<String, Table> tables = new LinkedHashMap<>();

    public CaseBlindTables(List<String> container) {
        this.container = container;
    }

    /** Adds a dataset, and returns it for all but its columns and keys to be filled in. */
    public DatasetDefinition.Builder add(String name, DatasetKind kind) {
        List<String> path = Listing.child(container, name);
        Table table = new Table(path, DatasetDefinition.builder(path, kind), new ArrayList<>(), new ArrayList<>());
        tables.put(NameCase.INSENSITIVE.key(name), table);
        return table.definition();
    }

    public void addColumn(String table, ColumnDefinition column) {
        find(table).ifPresent(found -> {
            found.definition().column(column);
            found.columns().add(column.name());
        });
    }

    /** A foreign key's referenced path is the bare table name; with no referenced columns it means the primary key. */
    public void addKey(String table, KeyDefinition key) {
        find(table).ifPresent(found -> found.keys().add(key));
    }

    /** The datasets, with every name in a key spelled as it is stored. Call it once. */
    public List<DatasetDefinition> build() {
        List<DatasetDefinition> datasets = new ArrayList<>();
        for (Table table : tables.values()) {
            table.keys().forEach(key -> table.definition().key(respell(table, key)));
            datasets.add(table.definition().build());
        }
        return datasets;
    }

    private KeyDefinition respell(Table table, KeyDefinition key) {
        List<String> columns = respell(table, key.columns());
        if (key.kind() != KeyDefinition.Kind.FOREIGN) {
            return new KeyDefinition(key.kind(), key.name(), columns, List.of(), List.of());
        }
        String targetName = key.referencedPath().get(0);
        Table target = find(targetName).orElse(null);
        if (target == null) {
            return KeyDefinition.foreign(
                    key.name(), columns, Listing.child(container, targetName), key.referencedColumns());
        }
        List<String> referenced = key.referencedColumns().isEmpty() ? primaryKey(target) : key.referencedColumns();
        return KeyDefinition.foreign(key.name(), columns, target.path(), respell(target, referenced));
    }

    private static List<String> respell(Table table, List<String> names) {
        return names.stream()
                .map(name -> table.columns().stream()
                        .filter(column -> NameCase.INSENSITIVE.key(column).equals(NameCase.INSENSITIVE.key(name)))
                        .findFirst()
                        .orElse(name))
                .toList();
    }

    private static List<String> primaryKey(Table table) {
        return table.keys().stream()
                .filter(key -> key.kind() == KeyDefinition.Kind.PRIMARY)
                .flatMap(key -> key.columns().stream())
                .toList();
    }

    private Optional<Table> find(String name) {
        return Optional.ofNullable(tables.get(NameCase.INSENSITIVE.key(name)));
    }
}
