package io.cairn.lineage.text;

/** Abandons a piece of SQL. Whoever catches it falls back to a coarser reading. */
public final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Problem problem;

    public Unreadable() {
        this(Problem.STATEMENT_SYNTAX);
    }

    public Unreadable(Problem problem) {
        super(problem.phrase(), null, false, false);
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
