package io.cairn.lineage.resolve;

import io.cairn.lineage.TableName;

/** A question to the session: which table does this name stand for? */
public record Lookup(TableName written, Purpose purpose) {
    /** What the statement is about to do with the table. */
    public enum Purpose {
        USE,
        /** Drop, rename or alter it. */
        DEFINE,
        CREATE,
        CREATE_TEMPORARY
    }
}
