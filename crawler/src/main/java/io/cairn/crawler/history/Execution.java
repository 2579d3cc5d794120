package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.Rename;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One statement that ran.
 *
 * @param shape the same for every record of it, whatever the witness did to its values
 * @param dated false if it comes from totals, which have neither order nor time
 */
public record Execution(StatementLineage statement, String shape, LoggedStatement logged, boolean dated) {
    /** Equal for executions that did the same to the same tables, so that the work for one serves all. */
    public record Likeness(
            String fingerprint, List<TableName> reads, List<TableName> writes, List<ColumnName> columns) {}

    public Likeness likeness() {
        return new Likeness(statement.fingerprint(), statement.reads(), statement.writes(), statement.columnsRead());
    }

    /** Whether it makes, fills, empties, renames or drops a temporary table. */
    boolean changesTemporaryTable() {
        Set<TableName> temporary = statement.temporaryTables();
        return !temporary.isEmpty()
                && Stream.of(
                                statement.writes().stream(),
                                statement.dropped().stream(),
                                statement.renames().stream().map(Rename::from))
                        .flatMap(tables -> tables)
                        .anyMatch(temporary::contains);
    }
}
