package io.cairn.lineage.tree;

import io.cairn.lineage.IndirectColumn;

/** An expression that shapes the rows of a query. */
public record Condition(Clause clause, Expression expression) {
    /** Where a condition stands, which decides whether it sees the select list's aliases. */
    public enum Clause {
        WHERE(IndirectColumn.Use.FILTER),
        ON(IndirectColumn.Use.JOIN),
        GROUP_BY(IndirectColumn.Use.GROUP),
        /** Also QUALIFY. */
        HAVING(IndirectColumn.Use.FILTER),
        ORDER_BY(IndirectColumn.Use.SORT);

        private final IndirectColumn.Use use;

        Clause(IndirectColumn.Use use) {
            this.use = use;
        }

        public IndirectColumn.Use use() {
            return use;
        }
    }
}
