package io.cairn.lineage;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tells a session which table a name stands for. It is asked for each table of each statement, cached or not, so it
 * should answer from memory. Its answers may change between statements, and what it throws reaches the caller.
 */
@FunctionalInterface
public interface SchemaProvider {
    /** Knows no table. */
    SchemaProvider NONE = (written, defaults) -> Optional.empty();

    /** Knows the given tables, and matches their names in any case. */
    static SchemaProvider of(Map<TableName, List<String>> columnsByTable) {
        return new MapSchemaProvider(columnsByTable);
    }

    /**
     * Finds a table that is read or written. Results use the name returned, which may differ from the one written,
     * as when a partition is folded into its parent.
     *
     * @param written the parts in the SQL, without quotes and with their case folded by the dialect
     * @return empty to have the name completed by {@link Defaults#qualify}, with unknown columns
     */
    Optional<TableSchema> find(TableName written, Defaults defaults);

    /**
     * Finds a table that is created, dropped, renamed or swapped. Override it if {@link #find} folds one table into
     * another, so that dropping a partition does not read as dropping its parent.
     */
    default Optional<TableSchema> findDefined(TableName written, Defaults defaults) {
        return find(written, defaults);
    }
}
