package io.cairn.connectors.load;

import java.util.List;

/**
 * What a load is about to write.
 *
 * @param strategy a full refresh is a replace. In a merge the engine delivers each key once, and never a null in it.
 * @param key the main table's key columns; never empty in a merge. Otherwise it is only a hint for a new table: rows
 *     may repeat it, so do not enforce it.
 * @param tables the main table, then its children
 * @param previousSequence the {@link SavedState#sequence} on which this load builds; 0 if there was no state
 * @param options the request's, with the columns of partitions and clusters named as in the target
 */
public record Write(
        Strategy strategy,
        List<String> key,
        List<TableWrite> tables,
        String loadId,
        int attempt,
        long previousSequence,
        StorageOptions options) {
    public TableWrite main() {
        return tables.get(0);
    }
}
