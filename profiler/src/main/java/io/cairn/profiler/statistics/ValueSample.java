package io.cairn.profiler.statistics;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Distinct values of each column, for the classifier. They may be sensitive: never store or log them.
 *
 * @param values by column name; empty for a column that holds none, and for a binary one
 * @param unchecked the columns whose values could not be read, and which may therefore hold anything
 */
public record ValueSample(Map<String, List<String>> values, Set<String> unchecked) {
    public ValueSample {
        values = Map.copyOf(values);
        unchecked = Set.copyOf(unchecked);
    }

    @Override
    public String toString() {
        return "a sample of " + values.size() + " columns, with " + unchecked + " unchecked";
    }
}
