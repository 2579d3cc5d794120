package io.cairn.lineage;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one statement reads and writes. Immutable. It holds on to the SQL text that it came from. */
public interface StatementLineage {
    /** How much of a statement was understood. A missing schema alone does not lower it. */
    enum Status {
        COMPLETE,
        /** What is reported was found in the text, but something may be missing. */
        PARTIAL,
        /** Nothing is reported. */
        FAILED
    }

    StatementKind kind();

    Status status();

    /** Why the status is not complete: one of a few fixed phrases, which never quote the statement. */
    Optional<String> reason();

    /**
     * 32 hexadecimal digits, the same for statements that differ only in layout, comments, the case of unquoted
     * words, values, or the length of a list of values. A literal that names a table or column does count.
     */
    String fingerprint();

    /** The statement as written. */
    String text();

    /** The statement on one line, with {@code ?} for each literal or list of literals, and without comments. */
    String scrubbedText();

    /** The line of the analysed text on which the statement starts, from 1. */
    int line();

    /** The target of UPDATE, DELETE or MERGE is among these only if it is named again as a source. */
    List<TableName> reads();

    /** Tables that are created or whose rows change. Not those dropped, renamed or swapped. */
    List<TableName> writes();

    /** One for each table written, or one for the result of a query. */
    List<Target> targets();

    /** Whether the statement creates a temporary table or view. */
    boolean isTemporary();

    /** Whether the target's old definition or rows are replaced: OR REPLACE, ALTER VIEW AS, INSERT OVERWRITE. */
    boolean replacesTarget();

    /** The tables named anywhere in this result that are temporary ones of the session. They hide any namesake. */
    Set<TableName> temporaryTables();

    /** Whether the statement stands in the definition of a procedure, function or task, and so has not been run. */
    boolean isInRoutine();

    /** The renames in order. For a swap, the one pair of tables that trade names. */
    List<Rename> renames();

    List<TableName> dropped();

    /** Every table column that the statement mentions as an input, whether or not it reaches a target. */
    List<ColumnName> columnsRead();

    /** Columns of two table references that are compared for equality, in ON, USING or WHERE. */
    List<JoinPair> joins();

    /** Every column reference that could belong to more than one table. */
    List<AmbiguousColumn> ambiguousColumns();
}
