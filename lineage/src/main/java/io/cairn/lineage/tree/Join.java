package io.cairn.lineage.tree;

import java.util.List;

/** One entry of a FROM clause, and how it is joined to those before it. */
public record Join(FromItem item, Side side, boolean natural, List<String> using, List<Expression> on) {
    /** Whose rows are kept. */
    public enum Side {
        INNER,
        LEFT,
        RIGHT,
        FULL,
        /** A semi or anti join: the item is seen only by the join's condition, or by its own name. */
        SEMI
    }

    public static Join of(FromItem item) {
        return of(item, Side.INNER, List.of());
    }

    public static Join of(FromItem item, Side side, List<Expression> on) {
        return new Join(item, side, false, List.of(), on);
    }
}
