package io.cairn.crawler.lineage;

import io.cairn.catalog.history.HistoryPositions;
import io.cairn.catalog.history.LoggedEdges;
import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.ColumnRole;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.connectors.history.ReportedLineage;
import io.cairn.connectors.history.Visibility;
import io.cairn.core.schema.DatasetKind;
import io.cairn.crawler.Crawl;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stores the lineage that the source recorded by itself. Each different flow between two datasets is a producer of its
 * own, so reading one again only renews it, and one that no longer happens expires.
 */
final class SourceLineage {
    private static final String POSITIONS = "reported lineage";
    private static final String STREAM = "resume at";
    private static final int FLOWS_AT_ONCE = 2_000;

    private final Crawl crawl;
    private final StageLog log;
    private final Database database;
    private final SourceNames names;
    private final EdgeWriter writer;
    private final Set<Long> unclearViews;
    private final Map<String, Production> pending = new HashMap<>();

    private SourceLineage(Crawl crawl, StageLog log) {
        this.crawl = crawl;
        this.log = log;
        this.database = crawl.catalog().database();
        this.names = new SourceNames(database, crawl.source());
        this.writer = new EdgeWriter(
                database, names, LineageOrigin.SOURCE, crawl.run().id());
        this.unclearViews = new HashSet<>(
                crawl.catalog().edges().unclearViews(crawl.source().id()));
    }

    /** Returns how much could be seen; empty if the source records no lineage. */
    static Optional<Visibility> run(Crawl crawl, StageLog log, String scope) {
        return crawl.session().reportedLineage().map(reported -> new SourceLineage(crawl, log).read(reported, scope));
    }

    private Visibility read(ReportedLineage reported, String scope) {
        HistoryPositions positions =
                new HistoryPositions(database, crawl.source().id(), scope, POSITIONS);
        Instant since = Stream.concat(
                        Stream.ofNullable(positions.all().get(STREAM)).map(Instant::parse),
                        Stream.ofNullable(crawl.specification()
                                .options()
                                .historyLimits()
                                .requestAfter(Map.of())
                                .since()))
                .max(Comparator.naturalOrder())
                .orElse(null);
        log.progress(() -> "reading the lineage that the source records");
        ReportedLineage.Reading reading = reported.read(since, this::add);
        flush();
        Instant resumeAt = reading.resumeAt();
        if (resumeAt != null) {
            positions.commit(Map.of(STREAM, resumeAt.toString()), transaction -> {});
        }
        List<String> obsolete =
                new LoggedEdges(database, crawl.source().id(), LineageOrigin.SOURCE).obsolete(Instant.now());
        if (!obsolete.isEmpty()) {
            writer.remove(obsolete);
        }
        return reading.visibility();
    }

    private void add(ReportedLineage.Flow flow) {
        if (flow.from().equals(flow.to())
                || !(isInScope(flow.from()) || isInScope(flow.to()))
                || isExplainedByItsSql(flow.to())) {
            return;
        }
        for (List<String> end : List.of(flow.from(), flow.to())) {
            if (isInScope(end)
                    && names.find(end).filter(ResolvedDataset::exists).isEmpty()) {
                log.note(
                        Note.Kind.SKIPPED,
                        "named in the source's own lineage, but temporary, dropped or hidden",
                        crawl.nameOf(end));
                return;
            }
        }
        Production production = production(flow);
        pending.merge(
                production.producer(),
                production,
                (first, second) -> first.seenAt().isAfter(second.seenAt()) ? first : second);
        if (pending.size() >= FLOWS_AT_ONCE) {
            flush();
        }
    }

    /** A view's current SQL is the truth, and the source's records may be of an earlier one. */
    private boolean isExplainedByItsSql(List<String> path) {
        return names.find(path)
                .filter(dataset ->
                        dataset.kind() == DatasetKind.VIEW || dataset.kind() == DatasetKind.MATERIALIZED_VIEW)
                .filter(view -> !unclearViews.contains(view.id()))
                .isPresent();
    }

    private boolean isInScope(List<String> path) {
        return crawl.scope().includesPath(path);
    }

    /** The source says that values went from column to column, but not how. */
    private static Production production(ReportedLineage.Flow flow) {
        List<ReportedLineage.ColumnFlow> columns = flow.columns().stream()
                .sorted(Comparator.comparing(ReportedLineage.ColumnFlow::to)
                        .thenComparing(ReportedLineage.ColumnFlow::from))
                .toList();
        Fingerprint producer = new Fingerprint().addAll(flow.from()).addAll(flow.to());
        columns.forEach(column -> producer.add(column.from()).add(column.to()));
        return new Production(
                producer.toString(),
                null,
                Understanding.FULL,
                null,
                flow.seenAt(),
                List.of(new Production.DatasetEdge(flow.from(), flow.to())),
                columns.stream()
                        .map(column -> new Production.ColumnEdge(
                                new Production.ColumnName(flow.from(), column.from()),
                                new Production.ColumnName(flow.to(), column.to()),
                                ColumnRole.TRANSFORM,
                                null,
                                true))
                        .toList(),
                List.of());
    }

    private void flush() {
        log.count("flowsReportedBySource", pending.size());
        writer.replace(List.copyOf(pending.values()), LoggedEdges.basis(Instant.now()));
        pending.clear();
    }
}
