package io.cairn.lineage.session;

import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.script.ScriptReader;
import io.cairn.lineage.script.ScriptStatement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Runs a script's statements through the engine, and applies their effects to the namespace. */
final class Session implements SqlSession {
    private final Engine engine;
    private final Dialect dialect;
    private final Namespace namespace;

    Session(Engine engine, Dialect dialect, Namespace namespace) {
        this.engine = engine;
        this.dialect = dialect;
        this.namespace = namespace;
    }

    @Override
    public List<StatementLineage> analyze(String sql) {
        Run run = new Run();
        ScriptReader.read(sql, dialect, run::analyze);
        return Collections.unmodifiableList(run.results);
    }

    @Override
    public Defaults defaults() {
        return namespace.defaults();
    }

    private final class Run {
        final List<StatementLineage> results = new ArrayList<>(2);
        private Namespace current = namespace;
        private int routine;

        void analyze(ScriptStatement statement) {
            if (statement.routine() != routine) {
                // Defining a routine does not run it, so what its body does stays in a copy.
                routine = statement.routine();
                current = routine == 0 ? namespace : namespace.copy();
            }
            Analysis analysis = engine.analyze(statement, current);
            current.apply(analysis.statement(), analysis.resolution());
            results.add(analysis);
        }
    }
}
