package io.cairn.lineage.tree;

import io.cairn.lineage.StatementKind;

/** A statement as it was read. */
public record SqlStatement(StatementKind kind, Action action, boolean replaces) {
    public static SqlStatement of(StatementKind kind) {
        return of(kind, Action.NOTHING);
    }

    public static SqlStatement of(StatementKind kind, Action action) {
        return new SqlStatement(kind, action, false);
    }

    public static SqlStatement of(StatementKind kind, Query query) {
        return of(kind, query, false);
    }

    public static SqlStatement of(StatementKind kind, Query query, boolean replaces) {
        return new SqlStatement(kind, new Action.Run(query), replaces);
    }

    /** The query that it runs, which may be empty. */
    public Query query() {
        return action instanceof Action.Run run ? run.query() : Query.EMPTY;
    }
}
