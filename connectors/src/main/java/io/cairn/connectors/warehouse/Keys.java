package io.cairn.connectors.warehouse;

import io.cairn.core.schema.KeyDefinition;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers keys from rows that each name one of their columns, in any order. */
public final class Keys {
    /** Which key a row belongs to. The referenced path is empty unless it is a foreign one. */
    public record Key(List<String> table, KeyDefinition.Kind kind, String name, List<String> referencedPath) {}

    private record Part(String column, @Nullable String referenced) {}

    private final Map<Key, SortedMap<Integer, Part>> keys = new HashMap<>();

    public void add(Key key, int position, String column, @Nullable String referencedColumn) {
        keys.computeIfAbsent(key, unused -> new TreeMap<>()).put(position, new Part(column, referencedColumn));
    }

    /** Adds each key to its table, if that is among these. */
    public void addTo(Map<List<String>, ListedTable> tables) {
        keys.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Key::kind).thenComparing(Key::name)))
                .forEach(entry -> {
                    Key key = entry.getKey();
                    Collection<Part> parts = entry.getValue().values();
                    ListedTable table = tables.get(key.table());
                    if (table != null) {
                        table.definition()
                                .key(new KeyDefinition(
                                        key.kind(),
                                        key.name(),
                                        parts.stream().map(Part::column).toList(),
                                        key.referencedPath(),
                                        parts.stream()
                                                .flatMap(part -> Stream.ofNullable(part.referenced()))
                                                .toList()));
                    }
                });
    }
}
