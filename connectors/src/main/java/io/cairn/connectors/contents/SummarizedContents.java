package io.cairn.connectors.contents;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A dataset that keeps statistics of its own, as a lakehouse table does in its manifests. */
public non-sealed interface SummarizedContents extends DatasetContents {
    /**
     * What a dataset knows of itself.
     *
     * @param exact false if any figure may be off, say because deleted rows still count in it
     * @param columns by name; a column of which nothing is known is left out
     */
    record Summary(long rows, boolean exact, Map<String, ColumnSummary> columns) {}

    /** Each figure is null if it is not known. */
    record ColumnSummary(
            @Nullable Long nulls,
            @Nullable Long distinct,
            @Nullable String min,
            @Nullable String max) {}

    /** Fails, if it must, with a {@code CairnException} whose message holds no value from the source. */
    Summary summary(Duration limit);

    /**
     * Hands over about this many rows, from all over the dataset, as text in column order with nested values as JSON.
     *
     * @throws CairnException whose message holds no value from the source
     */
    void sample(int count, Duration limit, Consumer<List<@Nullable String>> rows);
}
