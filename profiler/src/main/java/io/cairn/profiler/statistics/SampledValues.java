package io.cairn.profiler.statistics;

import static java.util.Objects.requireNonNull;

import io.cairn.core.schema.ColumnDefinition;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects distinct values for each column, in bounded memory. */
final class SampledValues {
    /** The number of rows that a sample aims for. */
    static final int ROWS = 400;

    /** Long enough for the fields of most JSON documents. */
    static final int MAX_LENGTH = 4000;

    private static final int MAX_VALUES = 500;
    private static final int CHARACTERS_A_TABLE = 16_000_000;

    private final Map<String, Set<String>> values = new HashMap<>();
    private final Map<String, Integer> characters = new HashMap<>();
    private final int charactersAColumn;

    SampledValues(List<ColumnDefinition> columns) {
        columns.forEach(column -> values.put(column.name(), new LinkedHashSet<>()));
        charactersAColumn = CHARACTERS_A_TABLE / Math.max(1, columns.size());
    }

    void add(List<ColumnDefinition> columns, List<@Nullable String> row) {
        for (int i = 0; i < columns.size(); i++) {
            String name = columns.get(i).name();
            String value = row.get(i);
            if (value != null && !value.isEmpty() && hasRoom(name)) {
                String cut = Figure.cut(value, MAX_LENGTH);
                if (of(name).add(cut)) {
                    characters.merge(name, cut.length(), Integer::sum);
                }
            }
        }
    }

    ValueSample finish(Set<String> unchecked) {
        Map<String, List<String>> lists = new HashMap<>();
        values.forEach((name, found) -> lists.put(name, List.copyOf(found)));
        return new ValueSample(lists, unchecked);
    }

    private boolean hasRoom(String name) {
        return of(name).size() < MAX_VALUES && characters.getOrDefault(name, 0) < charactersAColumn;
    }

    private Set<String> of(String name) {
        return requireNonNull(values.get(name));
    }
}
