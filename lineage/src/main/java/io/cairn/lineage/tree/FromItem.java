package io.cairn.lineage.tree;

import io.cairn.lineage.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that rows are read from. */
public sealed interface FromItem {
    /** A table, view or CTE. The target of the statement does not count as read. */
    record Table(TableName name, boolean isTarget) implements FromItem {}

    record Derived(Query query) implements FromItem {}

    /** A table function or a file. It has the listed columns, and if it is open, others besides. If it is numbered, a last column counts its rows. */
    record TableFunction(Expression arguments, List<SelectItem> columns, boolean open, boolean numbered)
            implements FromItem {
        /** Rows from outside the database. */
        public static final TableFunction EXTERNAL = new TableFunction(Expression.CONSTANT, List.of(), true);

        public TableFunction(Expression arguments, List<SelectItem> columns, boolean open) {
            this(arguments, columns, open, false);
        }
    }

    /** Joins in parentheses. */
    record Nested(List<Join> joins) implements FromItem {}

    record Aliased(FromItem item, @Nullable String alias, List<String> columns) implements FromItem {}

    /** Everything so far in the FROM clause, as the input of a pivot that follows a join. */
    record Preceding() implements FromItem {}

    /** The rows that an upsert tried to insert. */
    record Inserted() implements FromItem {}

    /**
     * Turns rows into columns.
     *
     * @param outputs the new columns, each an aggregate; empty if the data decides them
     * @param groups the columns kept; empty for all that neither the aggregates nor the keys use
     */
    record Pivot(
            FromItem input,
            List<SelectItem> aggregates,
            List<Expression> keys,
            List<SelectItem> outputs,
            List<Expression> groups)
            implements FromItem {}

    /** Turns columns into rows. Each set has one entry for each value column. */
    record Unpivot(FromItem input, String nameColumn, List<String> valueColumns, List<List<Expression>> sets)
            implements FromItem {}
}
