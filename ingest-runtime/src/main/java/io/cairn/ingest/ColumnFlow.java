package io.cairn.ingest;

import io.cairn.connectors.load.Column;
import io.cairn.pipelines.loads.MaskRule;
import io.cairn.pipelines.loads.TypeHint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a target's column gets its values.
 *
 * @param column its name and type in the target
 * @param sourceColumn the source's own column; for a nested field, the one that holds it
 * @param sourceField the name that options use: {@code sourceColumn}, or a nested one such as {@code items__price}
 */
public record ColumnFlow(
        List<String> table,
        Column column,
        String sourceColumn,
        String sourceField,
        @Nullable MaskRule mask,
        @Nullable TypeHint hint) {}
