package io.cairn.connectors.files;

import io.cairn.connectors.load.Batch;
import io.cairn.connectors.load.BatchBuilder;
import io.cairn.connectors.load.Column;
import io.cairn.connectors.load.JsonText;
import io.cairn.connectors.load.LoadContext;
import io.cairn.core.schema.LogicalType.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Gathers the cells of a text file into batches of text, so that a value arrives as it was written. */
final class TextBatches implements Cells, AutoCloseable {
    private static final Set<Kind> HOLD_EMPTY_TEXT = Set.of(Kind.STRING, Kind.BINARY, Kind.OTHER);

    private final List<Column> columns;
    private final Map<String, Integer> places = new HashMap<>();
    private final BatchBuilder batches;
    private final Runnable check;
    private long left;

    TextBatches(LoadContext context, List<Column> columns, int pageRows, long limit, Consumer<Batch> output) {
        this.columns = columns;
        this.batches = new BatchBuilder(
                context.allocator(),
                columns.stream().map(column -> Column.text(column.name())).toList(),
                pageRows,
                output);
        this.check = context.cancellation()::check;
        this.left = limit;
        columns.forEach(column -> places.put(column.name(), places.size()));
    }

    @Override
    public void cell(String column, String text, Shape shape) {
        Integer place = places.get(column);
        if (place != null) {
            Kind kind = columns.get(place).type().kind();
            if (kind == Kind.JSON && shape == Shape.STRING) {
                batches.set(place, JsonText.quote(text));
            } else if (!text.isEmpty() || HOLD_EMPTY_TEXT.contains(kind)) {
                batches.set(place, text);
            }
        }
    }

    @Override
    public boolean endRow() {
        check.run();
        batches.endRow();
        return --left > 0;
    }

    void flush() {
        batches.flush();
    }

    @Override
    public void close() {
        batches.close();
    }
}
