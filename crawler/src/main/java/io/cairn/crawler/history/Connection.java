package io.cairn.crawler.history;

import io.cairn.connectors.history.LoggedStatement;
import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.crawler.history.OpenTransaction.Change;
import io.cairn.crawler.history.SavedConnection.Step;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.SqlSession;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replays one connection's statements in order: its defaults, its temporary tables and its transactions. */
final class Connection {
    private static final int MOST_STEPS = 200;
    private static final Pattern RESET = Pattern.compile("RESET (?:ALL|SEARCH_PATH)|SET .*SEARCH_PATH.* DEFAULT");

    private final Replay replay;
    private final String witness;

    /** What made the temporary tables that now exist, so that another session can be brought to the same state. */
    private final Deque<Step> steps = new ArrayDeque<>();

    private final Set<TableName> temporaryTables = new HashSet<>();
    private final PreparedStatements prepared = new PreparedStatements();
    private HistoryConsumer.Observer observer;
    private Client client;
    private SqlSession session;
    private @Nullable Defaults defaultsOfStep;
    private @Nullable OpenTransaction transaction;

    Connection(Replay replay, String witness, Client client) {
        this.replay = replay;
        this.witness = witness;
        this.client = client;
        this.observer = replay.consumer().observeConnection();
        this.session = replay.openSession(replay.tables().defaultsOf(client), UnaryOperator.identity());
    }

    /** Takes up a connection where an earlier crawl left it. */
    static Connection resume(Replay replay, SavedConnection saved) {
        Connection connection = new Connection(replay, saved.witness(), saved.client());
        connection.session = connection.openSession(saved.defaults());
        for (Step step : saved.steps()) {
            for (Change change : connection.repeat(step)) {
                connection.remember(change);
                connection.observer.recall(change.execution());
            }
        }
        if (saved.inTransaction()) {
            connection.transaction = new OpenTransaction(saved.defaults());
            saved.uncommitted().forEach(step -> connection.repeat(step).forEach(connection::take));
        }
        return connection;
    }

    /** Empty if a new connection would do as well. */
    Optional<SavedConnection> save() {
        if (steps.isEmpty()
                && transaction == null
                && session.defaults().equals(replay.tables().defaultsOf(client))) {
            return Optional.empty();
        }
        List<Step> uncommitted = transaction == null || transaction.isAborted()
                ? List.of()
                : transaction.changes().stream().map(Step::of).toList();
        return Optional.of(new SavedConnection(
                witness, client, session.defaults(), List.copyOf(steps), transaction != null, uncommitted));
    }

    Client client() {
        return client;
    }

    int uncommitted() {
        return transaction == null ? 0 : transaction.changes().size();
    }

    void run(LoggedStatement logged) {
        if (!logged.client().equals(client)) {
            client = logged.client();
            moveTo(replay.tables().defaultsOf(client));
        }
        if (logged.failed()) {
            replay.tally().addUndone(logged);
            if (transaction != null && replay.tables().conventions().failureAbortsTransaction()) {
                transaction.abort();
            }
            return;
        }
        for (StatementLineage sent : session.analyze(logged.sql())) {
            for (StatementLineage statement : prepared.runBy(sent, session::analyze)) {
                if (Replay.movesData(statement)) {
                    take(new Change(replay.execution(statement, logged, true), session.defaults()));
                } else if (!statement.isInRoutine()) {
                    control(statement.scrubbedText().toUpperCase(Locale.ROOT));
                }
            }
        }
    }

    /** Ends the connection, which undoes its open transaction. */
    void close() {
        end(false);
    }

    private void take(Change change) {
        StatementLineage statement = change.execution().statement();
        if (transaction != null && transaction.isAborted()) {
            // Nothing succeeds in an aborted transaction, so its end is missing from the log.
            end(false);
        }
        if (statement.kind() == StatementKind.OTHER && statement.text().equalsIgnoreCase("discard all")) {
            discard();
        } else if (transaction == null
                || (statement.kind() == StatementKind.QUERY
                        && statement.writes().isEmpty())) {
            commit(change);
        } else {
            transaction.add(change);
            if (!replay.addWaiting(change.length())) {
                settle(transaction.takeAll(), true);
            }
        }
    }

    private void control(String text) {
        String[] words = text.split(" ", -1);
        String name = words[words.length - 1];
        switch (words[0]) {
            case "BEGIN", "START" -> begin();
            case "COMMIT", "END", "ROLLBACK", "ABORT" -> {
                if (transaction != null && text.contains(" TO ")) {
                    settle(transaction.rollBackTo(name), false);
                } else {
                    end(words[0].equals("COMMIT") || words[0].equals("END"));
                }
                if (text.endsWith(" AND CHAIN")) {
                    begin();
                }
            }
            case "SAVEPOINT", "SAVE" -> Optional.ofNullable(transaction).ifPresent(open -> open.savepoint(name));
            case "RELEASE" -> Optional.ofNullable(transaction).ifPresent(open -> open.release(name));
            default -> {
                if (RESET.matcher(text).matches()) {
                    moveTo(replay.tables().defaultsOf(client));
                }
                if (transaction != null && text.contains("SEARCH_PATH")) {
                    transaction.defaultsChanged(text.startsWith("SET LOCAL "));
                }
            }
        }
    }

    private void begin() {
        if (transaction == null || transaction.isAborted()) {
            end(false);
            transaction = new OpenTransaction(session.defaults());
        }
    }

    private void end(boolean commit) {
        OpenTransaction ended = transaction;
        if (ended != null) {
            transaction = null;
            boolean committed = commit && !ended.isAborted();
            Defaults after = ended.defaultsAfter(committed, session.defaults());
            List<Change> changes = ended.takeAll();
            settle(changes, committed);
            if (!committed && !changes.isEmpty()) {
                rebuild(after);
            }
            moveTo(after);
        }
    }

    private void settle(List<Change> changes, boolean committed) {
        for (Change change : changes) {
            replay.addWaiting(-change.length());
            if (committed) {
                commit(change);
            } else {
                replay.tally().addUndone(change.execution().logged());
            }
        }
    }

    private void commit(Change change) {
        remember(change);
        replay.deliver(change.execution(), observer);
    }

    private void remember(Change change) {
        if (!change.execution().changesTemporaryTable()) {
            return;
        }
        StatementLineage statement = change.execution().statement();
        temporaryTables.addAll(statement.temporaryTables());
        statement.dropped().forEach(temporaryTables::remove);
        Step step = Step.of(change);
        if (temporaryTables.isEmpty()) {
            steps.clear();
        } else if (steps.isEmpty() || !steps.getLast().sql().equals(step.sql())) {
            steps.add(step);
        }
        if (steps.size() > MOST_STEPS) {
            steps.removeFirst();
        }
    }

    /** A pool makes a connection as new before it lends it again. */
    private void discard() {
        steps.clear();
        temporaryTables.clear();
        observer = replay.consumer().observeConnection();
        rebuild(replay.tables().defaultsOf(client));
    }

    private void moveTo(Defaults defaults) {
        if (!defaults.equals(session.defaults())) {
            rebuild(defaults);
        }
    }

    /** A session can be told nothing but SQL, so a new one is shown the temporary tables being made. */
    private void rebuild(Defaults defaults) {
        session = openSession(defaults);
        steps.forEach(this::repeat);
    }

    private SqlSession openSession(Defaults defaults) {
        return replay.openSession(defaults, own -> Objects.requireNonNullElse(defaultsOfStep, own));
    }

    private List<Change> repeat(Step step) {
        defaultsOfStep = step.defaults();
        List<StatementLineage> statements = session.analyze(step.sql());
        defaultsOfStep = null;
        LoggedStatement logged = LoggedStatement.of(witness, step.sql(), step.time(), client);
        return statements.stream()
                .map(statement -> new Change(replay.execution(statement, logged, true), step.defaults()))
                .toList();
    }
}
