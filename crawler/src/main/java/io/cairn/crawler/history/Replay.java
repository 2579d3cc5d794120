package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** What the connections of one reading share. */
final class Replay {
    private static final int MOST_SHAPES = 200_000;

    /** The most SQL that may wait in open transactions, all together. */
    private static final long MOST_WAITING_CHARACTERS = 4_000_000;

    private final SqlAnalyzer analyzer = SqlAnalyzer.create();
    private final Shapes shapes = new Shapes();
    private final Set<String> shapesInOrder = new HashSet<>();
    private final Dialect dialect;
    private final TableResolver tables;
    private final HistoryConsumer consumer;
    private final Tally tally;
    private long waitingCharacters;

    Replay(Dialect dialect, TableResolver tables, HistoryConsumer consumer, Tally tally) {
        this.dialect = dialect;
        this.tables = tables;
        this.consumer = consumer;
        this.tally = tally;
    }

    TableResolver tables() {
        return tables;
    }

    HistoryConsumer consumer() {
        return consumer;
    }

    Tally tally() {
        return tally;
    }

    /** @param actual turns the session's own defaults into those under which names are looked up */
    SqlSession openSession(Defaults initial, UnaryOperator<Defaults> actual) {
        return analyzer.openSession(dialect, initial, new SchemaProvider() {
            @Override
            public Optional<TableSchema> find(TableName written, Defaults defaults) {
                return Optional.of(tables.find(written, actual.apply(defaults)));
            }

            @Override
            public Optional<TableSchema> findDefined(TableName written, Defaults defaults) {
                return Optional.of(tables.findDefined(written, actual.apply(defaults)));
            }
        });
    }

    Execution execution(StatementLineage statement, LoggedStatement logged, boolean dated) {
        String shape = shapes.of(statement);
        if (dated && shapesInOrder.size() < MOST_SHAPES) {
            shapesInOrder.add(shape);
        }
        return new Execution(statement, shape, logged, dated);
    }

    /** A log knows the search path and the outcome, which totals do not. */
    boolean isBetterKnown(Execution total) {
        return !consumer.wantsRepeatedTotals() && shapesInOrder.contains(total.shape());
    }

    void deliver(Execution execution, HistoryConsumer.Observer observer) {
        tables.learnFrom(execution.statement());
        tally.add(execution, observer.ran(execution));
    }

    /** Accounts for SQL that starts or stops waiting, and tells whether there is room for all that waits. */
    boolean addWaiting(long characters) {
        waitingCharacters += characters;
        return waitingCharacters <= MOST_WAITING_CHARACTERS;
    }

    static boolean movesData(StatementLineage statement) {
        return !statement.isInRoutine()
                && statement.kind() != StatementKind.SET
                && statement.kind() != StatementKind.TRANSACTION;
    }
}
