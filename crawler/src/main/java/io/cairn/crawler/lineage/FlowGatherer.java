package io.cairn.crawler.lineage;

import io.cairn.catalog.history.LoggedEdges;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.schema.DatasetKind;
import io.cairn.crawler.Crawl;
import io.cairn.crawler.history.Execution;
import io.cairn.crawler.history.Execution.Likeness;
import io.cairn.crawler.history.HistoryConsumer;
import io.cairn.crawler.history.TableResolver;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gathers the flows of replayed statements, and stores them as edges. */
final class FlowGatherer implements HistoryConsumer {
    private static final int MOST_CACHED_WEIGHT = 300_000;

    private record Known(Flow flow, String producer, Optional<String> gap) {
        Known(Flow flow) {
            this(flow, flow.producer(), flow.gap());
        }
    }

    private final TableResolver tables;
    private final FlowGraph graph;
    private final EdgeWriter writer;
    private final Map<Likeness, List<Known>> cache = new HashMap<>();
    private long cachedWeight;

    FlowGatherer(Crawl crawl, TableResolver tables) {
        Database database = crawl.catalog().database();
        this.tables = tables;
        this.graph =
                new FlowGraph(tables, new LoggedEdges(database, crawl.source().id()));
        this.writer = new EdgeWriter(
                database, tables.names(), LineageOrigin.QUERY_LOG, crawl.run().id());
    }

    @Override
    public Observer observeConnection() {
        return new ConnectionObserver();
    }

    @Override
    public boolean wantsRepeatedTotals() {
        return false;
    }

    @Override
    public boolean isFull() {
        return graph.isFull();
    }

    @Override
    public void store(Transaction transaction) {
        graph.store(transaction, writer, target -> tables.isInScope(target) && !isCataloguedView(target));
    }

    private boolean isCataloguedView(List<String> path) {
        return tables.existing(path)
                .filter(dataset ->
                        dataset.kind() == DatasetKind.VIEW || dataset.kind() == DatasetKind.MATERIALIZED_VIEW)
                .isPresent();
    }

    private List<Known> flowsOf(Execution execution, StatementFlows statement) {
        if (cachedWeight > MOST_CACHED_WEIGHT) {
            cache.clear();
            cachedWeight = 0;
        }
        if (!execution.statement().temporaryTables().isEmpty()) {
            return statement.flows().stream()
                    .map(flow -> new Known(flow, "", Optional.empty()))
                    .toList();
        }
        return cache.computeIfAbsent(execution.likeness(), unused -> {
            List<Flow> flows = statement.flows();
            cachedWeight += 5 + flows.stream().mapToInt(Flow::weight).sum();
            return flows.stream().map(Known::new).toList();
        });
    }

    private final class ConnectionObserver implements Observer {
        private final TemporaryTables temporary =
                new TemporaryTables(tables.names().source().nameCase());

        @Override
        public Optional<String> ran(Execution execution) {
            // Totals come in no order, so their temporary tables are filled beforehand, by recall.
            return follow(execution, execution.dated());
        }

        @Override
        public void recall(Execution execution) {
            follow(execution, true);
        }

        private Optional<String> follow(Execution execution, boolean fillsTemporary) {
            StatementLineage lineage = execution.statement();
            StatementFlows statement = new StatementFlows(lineage, tables);
            lineage.renames()
                    .forEach(rename ->
                            rename(execution, statement.pathOf(rename.from()), statement.pathOf(rename.to())));
            lineage.dropped().forEach(table -> drop(execution, statement.pathOf(table)));
            Optional<String> gap = Optional.empty();
            for (Known known : lineage.writes().isEmpty() ? List.<Known>of() : flowsOf(execution, statement)) {
                Known direct =
                        lineage.temporaryTables().isEmpty() ? known : new Known(temporary.seeThrough(known.flow()));
                gap = gap.or(direct::gap);
                if (!StatementFlows.isTemporary(direct.flow().target())) {
                    if (lineage.kind() == StatementKind.CREATE_VIEW && execution.dated()) {
                        graph.takeInto(direct.flow().target());
                    }
                    graph.add(
                            direct.producer(), direct.flow(), execution.logged().time());
                } else if (fillsTemporary) {
                    boolean replaces = lineage.isTemporary()
                            || lineage.replacesTarget()
                            || lineage.kind() == StatementKind.TRUNCATE;
                    temporary.fill(direct.flow(), replaces && execution.dated());
                }
            }
            return gap;
        }

        /** Without an order, only a move from a name that is gone to one that exists is sure to be the last. */
        private void rename(Execution execution, List<String> from, List<String> to) {
            if (!execution.dated()
                    && (tables.existing(from).isPresent() || tables.existing(to).isEmpty())) {
                return;
            }
            String text = execution.statement().scrubbedText();
            List<Flow> moved = new ArrayList<>();
            take(from).forEach(flow -> moved.add(flow.into(to, text)));
            if (execution.statement().kind() == StatementKind.SWAP) {
                // What the table held is outdated by the swap, unless its new name lasts.
                List<Flow> outgoing = take(to);
                if (tables.existing(from).isPresent()) {
                    outgoing.forEach(flow -> moved.add(flow.into(from, text)));
                }
            }
            for (Flow flow : moved) {
                if (StatementFlows.isTemporary(flow.target())) {
                    temporary.fill(flow, false);
                } else {
                    graph.add(flow.producer(), flow, execution.logged().time());
                }
            }
        }

        private List<Flow> take(List<String> table) {
            return StatementFlows.isTemporary(table) ? temporary.take(table) : graph.takeInto(table);
        }

        /** A table that is dropped and exists again keeps its edges, as does one that this crawl cannot see. */
        private void drop(Execution execution, List<String> table) {
            if (StatementFlows.isTemporary(table)) {
                if (execution.dated()) {
                    temporary.take(table);
                }
            } else if (tables.existing(table).isEmpty() && tables.isInScope(table)) {
                graph.bypass(table);
            }
        }
    }
}
