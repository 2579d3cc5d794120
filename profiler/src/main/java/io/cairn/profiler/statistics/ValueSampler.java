package io.cairn.profiler.statistics;

import io.cairn.connectors.contents.ProfileDialect;
import io.cairn.connectors.contents.ValueFamily;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** Draws random rows for the classifier, and then looks for the values of columns that were empty in nearly all. */
final class ValueSampler {
    /** A column that had a value in fewer of the rows is sparse. */
    private static final int ENOUGH = 20;

    /** Bounds a sample that comes out larger than planned. */
    private static final int MAX_ROWS = 5 * SampledValues.ROWS;

    /** A sample by blocks takes this many times the rows and keeps one in as many, to draw on more blocks. */
    private static final int BLOCK_STRIDE = 25;

    private final SourceTable table;
    private final RowCount count;
    private final List<ColumnDefinition> columns;
    private final SampledValues values;
    private final Map<String, Integer> filledRows = new HashMap<>();
    private final Set<String> unchecked = new HashSet<>();

    ValueSampler(SourceTable table, RowCount count, List<ColumnDefinition> columns) {
        this.table = table;
        this.count = count;
        this.columns = columns;
        this.values = new SampledValues(columns);
    }

    ValueSample sample() {
        List<ColumnDefinition> readable = columns.stream()
                .filter(column -> ValueFamily.of(column.type()) != ValueFamily.BINARY)
                .toList();
        ColumnGroups.forEach(readable, this::sampleGroup, (column, failure) -> unchecked.add(column.name()));
        return values.finish(unchecked);
    }

    private void sampleGroup(List<ColumnDefinition> group) {
        int stride = count.exact() ? 1 : BLOCK_STRIDE;
        read(group, table.from(count, (long) SampledValues.ROWS * stride), MAX_ROWS * stride, stride);
        List<ColumnDefinition> sparse = count.rows() > SampledValues.ROWS ? sparse(group) : List.of();
        // Until the search ends, what a sparse column holds is unknown. A huge table is not searched through.
        List<String> names = sparse.stream().map(ColumnDefinition::name).toList();
        unchecked.addAll(names);
        try {
            if (count.exact()) {
                search(sparse);
                names.forEach(unchecked::remove);
            }
        } catch (CairnException e) {
            if (e.code() == ErrorCode.SOURCE_UNREACHABLE) {
                throw e;
            }
        }
    }

    private void search(List<ColumnDefinition> wanted) {
        List<ColumnDefinition> sparse = wanted;
        // A search that fills its limit gives some column enough values, so each round has fewer columns.
        while (!sparse.isEmpty()) {
            String anyFilled = sparse.stream()
                    .map(column -> table.dialect().length(text(column)) + " > 0")
                    .collect(Collectors.joining(" or "));
            int limit = Math.max(SampledValues.ROWS, ENOUGH * sparse.size());
            boolean more = read(sparse, table.contents().table() + " where " + anyFilled, limit, 1) == limit;
            List<ColumnDefinition> left = sparse(sparse);
            sparse = more && left.size() < sparse.size() ? left : List.of();
        }
    }

    private List<ColumnDefinition> sparse(List<ColumnDefinition> group) {
        return group.stream()
                .filter(column -> filledRows.getOrDefault(column.name(), 0) < ENOUGH)
                .toList();
    }

    private int read(List<ColumnDefinition> group, String from, int limit, int stride) {
        ProfileDialect sql = table.dialect();
        String selected = group.stream()
                .map(column -> sql.prefix(text(column), SampledValues.MAX_LENGTH))
                .collect(Collectors.joining(", "));
        group.forEach(column -> filledRows.remove(column.name()));
        AtomicInteger position = new AtomicInteger();
        return table.query(sql.limit("select " + selected + " from " + from, limit), row -> {
            if (position.getAndIncrement() % stride != 0) {
                return;
            }
            values.add(group, row);
            for (int i = 0; i < group.size(); i++) {
                String value = row.get(i);
                filledRows.merge(group.get(i).name(), value == null || value.isEmpty() ? 0 : 1, Integer::sum);
            }
        });
    }

    private String text(ColumnDefinition column) {
        ProfileDialect sql = table.dialect();
        String name = sql.quote(column.name());
        return ValueFamily.of(column.type()) == ValueFamily.NESTED ? sql.json(name) : sql.text(name);
    }
}
