package io.cairn.crawler.usage;

import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.catalog.usage.Executions;
import io.cairn.catalog.usage.Footprint;
import io.cairn.catalog.usage.UsageWriter;
import io.cairn.catalog.usage.ViewBases;
import io.cairn.connectors.history.LoggedStatement;
import io.cairn.crawler.Crawl;
import io.cairn.crawler.history.Execution;
import io.cairn.crawler.history.Execution.Likeness;
import io.cairn.crawler.history.HistoryConsumer;
import io.cairn.crawler.history.TableResolver;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.JoinPair;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds up executions by query, witness, user and day, so that the store is touched once for each. */
final class UsageGatherer implements HistoryConsumer {
    private static final int MOST_WEIGHT = 600_000;
    private static final int LONGEST_STATEMENT = 10_000;

    /** Defining a view reads nothing, and dropping a table is no use of it. */
    private static final Set<StatementKind> WITHOUT_USE = Set.of(StatementKind.CREATE_VIEW, StatementKind.DROP);

    private final Database database;
    private final TableResolver tables;
    private final ViewBases views;
    private final String scope;
    private final Map<Likeness, Executions> queries = new HashMap<>();
    private final Map<String, String> witnesses = new HashMap<>();
    private long weight;

    UsageGatherer(Crawl crawl, TableResolver tables, String scope) {
        this.database = crawl.catalog().database();
        this.tables = tables;
        this.views = new ViewBases(database, crawl.source().id());
        this.scope = scope;
    }

    @Override
    public Observer observeConnection() {
        return execution -> {
            count(execution);
            return Optional.empty();
        };
    }

    /** The store sets them against the logs, in this crawl and in others. */
    @Override
    public boolean wantsRepeatedTotals() {
        return true;
    }

    @Override
    public boolean isFull() {
        return weight > MOST_WEIGHT;
    }

    @Override
    public void store(Transaction transaction) {
        new UsageWriter(transaction, tables.names().source().id())
                .add(queries.values().stream()
                        .filter(query -> !query.footprint().isEmpty())
                        .toList());
        queries.clear();
        weight = 0;
    }

    private void count(Execution execution) {
        if (WITHOUT_USE.contains(execution.statement().kind())) {
            return;
        }
        Executions query = queries.computeIfAbsent(execution.likeness(), unused -> newQuery(execution));
        LoggedStatement logged = execution.logged();
        String witness = witnesses.computeIfAbsent(logged.witness(), name -> scope.substring(0, 12) + " " + name);
        if (!query.footprint().isEmpty()
                && query.add(witness, execution.dated(), logged.client().user(), logged.time(), logged.executions())) {
            weight++;
        }
    }

    private Executions newQuery(Execution execution) {
        Footprint footprint = views.widen(footprint(execution.statement()));
        String text = execution.statement().scrubbedText();
        text = text.length() > LONGEST_STATEMENT ? text.substring(0, LONGEST_STATEMENT) + "..." : text;
        weight += 10 + footprint.columns().size() + text.length() / 100;
        return new Executions(execution.shape(), text, footprint);
    }

    private Footprint footprint(StatementLineage statement) {
        List<TableName> written = new ArrayList<>();
        if (statement.kind() != StatementKind.CREATE_TABLE || !statement.reads().isEmpty()) {
            written.addAll(statement.writes());
        }
        // A table that is built under another name gets its rows when it is renamed.
        statement.renames().forEach(rename -> written.add(rename.to()));
        Set<Long> columns = new HashSet<>();
        statement.columnsRead().forEach(column -> idOf(column, statement).ifPresent(columns::add));
        Set<Footprint.Join> joins = new HashSet<>();
        for (JoinPair pair : statement.joins()) {
            idOf(pair.left(), statement)
                    .flatMap(left -> idOf(pair.right(), statement).map(right -> Footprint.Join.of(left, right)))
                    .ifPresent(joins::add);
        }
        return new Footprint(idsOf(statement.reads(), statement), idsOf(written, statement), columns, joins);
    }

    private Set<Long> idsOf(List<TableName> names, StatementLineage statement) {
        return names.stream().flatMap(table -> idOf(table, statement).stream()).collect(Collectors.toSet());
    }

    private Optional<Long> idOf(TableName table, StatementLineage statement) {
        return statement.temporaryTables().contains(table)
                ? Optional.empty()
                : tables.existing(table.parts()).map(ResolvedDataset::id);
    }

    private Optional<Long> idOf(ColumnName column, StatementLineage statement) {
        return idOf(column.table(), statement)
                .flatMap(dataset -> tables.names().columnId(database.sql(), dataset, List.of(column.column())));
    }
}
