package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.TableName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Replays the totals of one user in one database. They have no order, so they are given the one that jobs follow:
 * temporary tables are made and filled, other tables are written, and then tables are renamed and dropped.
 */
final class TotalsReplay {
    /** How many temporary tables in a row are seen through. */
    private static final int LONGEST_CHAIN = 5;

    private static final List<StatementKind> LAST =
            List.of(StatementKind.RENAME, StatementKind.SWAP, StatementKind.DROP);

    private final Replay replay;
    private final Defaults defaults;
    private final HistoryConsumer.Observer observer;

    TotalsReplay(Replay replay, LoggedStatement.Client client) {
        this.replay = replay;
        this.defaults = replay.tables().defaultsOf(client);
        this.observer = replay.consumer().observeConnection();
    }

    void run(List<LoggedStatement> totals) {
        List<Execution> executions = new ArrayList<>();
        totals.forEach(total -> executions.addAll(analyze(total, newSession())));
        executions.sort(Comparator.comparingInt(
                execution -> LAST.indexOf(execution.statement().kind())));
        List<Execution> definitions = executions.stream()
                .filter(execution -> execution.statement().isTemporary())
                .toList();
        for (Execution execution : definitions.isEmpty() ? executions : withTemporaryTables(executions, definitions)) {
            if (replay.isBetterKnown(execution)) {
                replay.tally().addRepeated(execution);
            } else {
                replay.deliver(execution, observer);
            }
        }
    }

    private List<Execution> withTemporaryTables(List<Execution> executions, List<Execution> definitions) {
        SqlSession session = newSession();
        for (int round = 0; round < Math.min(definitions.size(), LONGEST_CHAIN); round++) {
            definitions.forEach(
                    definition -> session.analyze(definition.statement().text()));
        }
        List<Execution> again = new ArrayList<>();
        for (Execution execution : executions) {
            session.analyze(execution.statement().text())
                    .forEach(statement -> again.add(replay.execution(statement, execution.logged(), false)));
        }
        Set<TableName> contested = contested(definitions);
        List<Execution> fillers = again.stream()
                .filter(execution -> execution.changesTemporaryTable()
                        && Collections.disjoint(execution.statement().writes(), contested))
                .toList();
        for (int round = 0; round < Math.min(fillers.size(), LONGEST_CHAIN); round++) {
            fillers.forEach(observer::recall);
        }
        return again;
    }

    /** Where two jobs give one name to their temporary tables, totals cannot tell which of them a statement read. */
    private static Set<TableName> contested(List<Execution> definitions) {
        Map<TableName, List<TableName>> sources = new HashMap<>();
        Set<TableName> contested = new HashSet<>();
        for (Execution definition : definitions) {
            List<TableName> reads = definition.statement().reads();
            for (TableName table : definition.statement().writes()) {
                if (!sources.computeIfAbsent(table, first -> reads).equals(reads)) {
                    contested.add(table);
                }
            }
        }
        return contested;
    }

    private List<Execution> analyze(LoggedStatement total, SqlSession session) {
        return session.analyze(total.sql()).stream()
                .filter(Replay::movesData)
                .map(statement -> replay.execution(statement, total, false))
                .toList();
    }

    private SqlSession newSession() {
        return replay.openSession(defaults, UnaryOperator.identity());
    }
}
