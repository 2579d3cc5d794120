package io.cairn.lineage.resolve;

import io.cairn.lineage.AmbiguousColumn;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.IndirectColumn;
import io.cairn.lineage.JoinPair;
import io.cairn.lineage.Rename;
import io.cairn.lineage.TableName;
import io.cairn.lineage.text.Problem;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The lineage of a tree. It holds for any session that declares the same variables and gives the same answers to
 * the lookups. Never changed once made.
 */
public record Resolution(
        List<Lookup> lookups,
        List<KnownTable> answers,
        List<TableName> reads,
        List<TableName> writes,
        List<Output> outputs,
        Set<TableName> temporaryTables,
        List<ColumnName> columnsRead,
        List<JoinPair> joins,
        List<AmbiguousColumn> ambiguous,
        Changes changes,
        @Nullable Problem problem) {

    /** A table that is written, or with no table the result of a query. */
    public record Output(@Nullable TableName table, List<Column> columns, List<IndirectColumn> indirect) {}

    public record Column(String name, Lineage lineage) {}

    /** What the statement does to the set of tables. */
    public record Changes(
            @Nullable KnownTable created, @Nullable TableName altered, List<Rename> renames, List<TableName> dropped) {}

    /** What the session knew of a table that the statement names. */
    public Optional<KnownTable> table(TableName name) {
        return answers.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    /** Roughly how many objects it keeps alive. */
    public long size() {
        long size = (long) columnsRead.size() + joins.size() + ambiguous.size();
        for (KnownTable table : answers) {
            size += 4L + table.schema().columns().map(List::size).orElse(0);
        }
        for (Output output : outputs) {
            size += output.indirect().size();
            for (Column column : output.columns()) {
                size += 3L + column.lineage().sources().size();
            }
        }
        return size;
    }
}
