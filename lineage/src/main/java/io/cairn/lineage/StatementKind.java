package io.cairn.lineage;

/** What a statement does. Later releases add kinds. */
public enum StatementKind {
    QUERY,
    /** Every form of INSERT, and COPY or LOAD into a table. */
    INSERT,
    /** With or without a query. Includes SELECT INTO and CREATE TABLE LIKE. */
    CREATE_TABLE,
    /** Includes materialized views, dynamic and streaming tables, and ALTER VIEW AS. */
    CREATE_VIEW,
    UPDATE,
    MERGE,
    DELETE,
    TRUNCATE,
    /** Of tables or views. */
    DROP,
    RENAME,
    SWAP,
    CLONE,
    /** USE or SET, whether or not it changes the defaults. */
    SET,
    /** BEGIN, COMMIT, ROLLBACK and the like. */
    TRANSACTION,
    OTHER
}
