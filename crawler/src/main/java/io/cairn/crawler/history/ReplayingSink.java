package io.cairn.crawler.history;

import io.cairn.catalog.history.HistoryPositions;
import io.cairn.catalog.store.Transaction;
import io.cairn.connectors.history.HistorySink;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.crawler.Crawl;
import io.cairn.lineage.Dialect;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Replays what is read for a consumer, and commits the consumer's results together with the positions. */
final class ReplayingSink implements HistorySink {
    private static final String CONNECTIONS = "connections";
    private static final int STATEMENTS_BETWEEN_REPORTS = 1 << 12;

    /** Thrown when another crawl has committed a part of the same history first. */
    static final class Overtaken extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Replay replay;
    private final Connections connections;
    private final HistoryPositions positions;
    private final HistoryReport report;
    private final StageLog log;
    private final Map<String, String> reached = new HashMap<>();
    private long read;

    ReplayingSink(
            Crawl crawl,
            HistoryPositions positions,
            Function<TableResolver, HistoryConsumer> consumers,
            HistoryReport report,
            StageLog log) {
        TableResolver tables = new TableResolver(crawl);
        this.replay = new Replay(
                Dialect.parse(crawl.connector().sqlDialect()), tables, consumers.apply(tables), report.tally());
        this.connections =
                new Connections(replay, SavedConnection.parse(positions.all().getOrDefault(CONNECTIONS, "[]")));
        this.positions = positions;
        this.report = report;
        this.log = log;
    }

    @Override
    public void statement(LoggedStatement statement) {
        if (admits(statement)) {
            connections.run(statement);
        }
        if (++read % STATEMENTS_BETWEEN_REPORTS == 0) {
            long soFar = read;
            log.progress(() -> String.format(Locale.ROOT, "%,d logged statements", soFar));
        }
    }

    @Override
    public void totals(List<LoggedStatement> statements) {
        List<LoggedStatement> admitted =
                statements.stream().filter(this::admits).toList();
        if (!admitted.isEmpty()) {
            new TotalsReplay(replay, admitted.get(0).client()).run(admitted);
        }
    }

    private boolean admits(LoggedStatement statement) {
        if (statement.isCairns()) {
            return false;
        }
        if (!replay.tables().concerns(statement.client())) {
            report.note(
                    Note.Kind.SKIPPED,
                    "statements in a database outside the crawl",
                    statement.client().database(),
                    statement.executions());
            return false;
        }
        if (replay.tables().isAdrift(statement.client())) {
            report.note(
                    Note.Kind.NOT_UNDERSTOOD,
                    "the log does not say in which database a statement ran; log the database, or crawl only one",
                    statement.witness(),
                    statement.executions());
            return false;
        }
        return true;
    }

    @Override
    public void disconnected(String witness, String session) {
        connections.disconnect(witness, session);
    }

    @Override
    public void malformed(String reason, String place) {
        report.malformed(reason, place);
    }

    @Override
    public void failed(String reason, String place) {
        report.note(Note.Kind.FAILED, reason, place, 1);
    }

    @Override
    public void notice(String reason, String place, long times) {
        report.note(Note.Kind.NOTICE, reason, place, times);
    }

    @Override
    public boolean wantsPosition() {
        return replay.consumer().isFull();
    }

    @Override
    public void reached(String stream, String position) {
        reached.put(stream, position);
    }

    @Override
    public void checkpoint() {
        commit(transaction -> {});
    }

    /** Commits the rest, with whatever else belongs in the same write. */
    void finish(Consumer<Transaction> more) {
        if (connections.uncommitted() > 0) {
            notice(
                    "statements wait for their transactions to end in the log",
                    "open transactions",
                    connections.uncommitted());
        }
        commit(more);
    }

    private void commit(Consumer<Transaction> more) {
        log.progress(() -> "storing what the query history shows");
        reached.put(CONNECTIONS, SavedConnection.toJson(connections.save()));
        Consumer<Transaction> results = replay.consumer()::store;
        if (!positions.commit(reached, results.andThen(more))) {
            throw new Overtaken();
        }
        reached.clear();
    }
}
