package io.cairn.lineage;

import java.util.List;
import java.util.Optional;

/** A table that a statement writes, or the result of a query. */
public interface Target {
    /** Empty for the result of a query. */
    Optional<TableName> table();

    /** The columns that get a value, in the statement's order. */
    List<OutputColumn> columns();

    /** Columns that decide which rows arrive and in what order, including those of CTEs and subqueries. */
    List<IndirectColumn> indirect();
}
