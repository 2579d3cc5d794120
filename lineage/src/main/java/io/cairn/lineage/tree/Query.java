package io.cairn.lineage.tree;

import io.cairn.lineage.TableName;
import java.util.List;
import java.util.Map;

/** Something that yields rows. Statements that change data are restated as a {@link Write} of a query. */
public sealed interface Query {
    Query EMPTY = new Sequence(List.of());

    record Select(List<SelectItem> items, List<Join> from, List<Condition> conditions, Map<String, Expression> windows)
            implements Query {
        public Select(List<SelectItem> items, List<Join> from, List<Condition> conditions) {
            this(items, from, conditions, Map.of());
        }

        public static Select allOf(FromItem item) {
            return new Select(List.of(SelectItem.star()), List.of(Join.of(item)), List.of());
        }
    }

    /** A chain of UNION, INTERSECT and EXCEPT, or the rows of a VALUES. */
    record SetOperation(Query first, List<Branch> rest) implements Query {}

    /** A later operand of a set operation. One that subtracts only filters. */
    record Branch(Query query, boolean subtracts, boolean byName) {}

    record With(List<CommonTable> tables, boolean recursive, Query body) implements Query {}

    /** A CTE. The added columns are those of its SEARCH and CYCLE clauses. */
    record CommonTable(String name, List<String> columns, Query query, List<SelectItem> added) {}

    /** Several queries, of which the last gives the rows. */
    record Sequence(List<Query> steps) implements Query {}

    /** What is left of a query that was not understood. */
    record Opaque(List<TableName> tables) implements Query {}

    /**
     * Puts a query's rows into a table.
     *
     * @param columns the target's columns for the query's, by position; empty to follow the mode
     * @param constantColumns columns that the statement fills without the query, such as static partitions
     * @param onConflict further writes, which see the rows as {@link FromItem.Inserted}
     */
    record Write(
            TableName table,
            Mode mode,
            List<String> columns,
            Query source,
            List<String> constantColumns,
            Query onConflict)
            implements Query {
        public Write(TableName table, Mode mode, List<String> columns, Query source) {
            this(table, mode, columns, source, List.of(), EMPTY);
        }
    }

    /** How a write finds its target's columns. */
    enum Mode {
        /** By position in the target's schema, or if that is unknown by the query's names. */
        BY_POSITION,
        BY_NAME,
        /** By name, keeping only the columns that the target is known to have. */
        MATCHING_NAMES,
        CREATE,
        CREATE_IF_ABSENT,
        CREATE_TEMPORARY;

        public boolean creates() {
            return this == CREATE || this == CREATE_IF_ABSENT || this == CREATE_TEMPORARY;
        }
    }

    /** A query's columns without its rows, as CREATE TABLE LIKE takes them. */
    record Structure(Query query) implements Query {}
}
