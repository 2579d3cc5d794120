package io.cairn.lineage;

import java.util.List;

/**
 * One database connection's view of SQL: it follows {@code USE} and {@code SET search_path}, and remembers the tables
 * made in it. Cheap to make, needs no closing, and is for one thread at a time.
 */
public interface SqlSession {
    /**
     * Analyses each statement of the text in order. A procedure or block gives one result for each statement in its
     * body. Bad SQL never throws: see {@link StatementLineage#status()}.
     */
    List<StatementLineage> analyze(String sql);

    /** The defaults as the statements so far have left them. */
    Defaults defaults();
}
