package io.cairn.lineage;

/** A column that shapes a target's rows without giving them a value. */
public record IndirectColumn(ColumnName column, Use use) {
    /** Where the column is used. */
    public enum Use {
        /** WHERE, HAVING, QUALIFY, a MERGE condition, or the right side of EXCEPT. */
        FILTER,
        JOIN,
        /** GROUP BY or DISTINCT ON. */
        GROUP,
        SORT
    }
}
