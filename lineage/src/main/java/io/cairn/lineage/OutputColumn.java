package io.cairn.lineage;

import java.util.List;

/** A column of a target, and where its value comes from. */
public interface OutputColumn {
    /**
     * {@code _col_N}, with N the position, where the SQL gives no name. {@link ColumnName#WILDCARD} where a star
     * covers unknown columns; its sources are then wildcards too.
     */
    String name();

    /** The place among the target's {@link Target#columns() columns}, from 0. */
    int position();

    List<ColumnSource> sources();

    /** References in the expression that could belong to more than one table. They are not among the sources. */
    List<AmbiguousColumn> ambiguous();

    /** The strongest role of any source. */
    Role role();

    /** The last expression that computed the value, looking through plain copies from CTEs and subqueries. */
    ExpressionText expression();
}
