package io.cairn.crawler.lineage;

import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.EdgeWriter;
import io.cairn.catalog.lineage.Producers;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Understanding;
import io.cairn.catalog.store.Database;
import io.cairn.crawler.Crawl;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.StatementLineage;
import io.cairn.pipelines.runs.Note;
import io.cairn.pipelines.runs.StageLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lineage from the SQL of the views in scope. A view is analysed again only after something in its source changed. */
final class ViewLineage {
    /** Raise this when the same SQL would give other edges, so that stored views are analysed again. */
    private static final int REVISION = 1;

    private static final int VIEWS_AT_ONCE = 200;

    private final Crawl crawl;
    private final StageLog log;
    private final Database database;

    ViewLineage(Crawl crawl, StageLog log) {
        this.crawl = crawl;
        this.log = log;
        this.database = crawl.catalog().database();
    }

    void run() {
        List<Dataset> views =
                crawl.inScope(crawl.catalog().datasets().views(crawl.source().id()));
        log.count("views", views.size());
        Arrays.stream(Understanding.values()).forEach(understanding -> log.count(countName(understanding), 0));

        Producers producers = new Producers(database, crawl.source().id(), LineageOrigin.VIEW);
        Map<String, Producers.Result> current =
                producers.basedOn(basis(SourceNames.structureChange(database, crawl.source())));
        List<String> unchanged = new ArrayList<>();
        List<Dataset> stale = new ArrayList<>();
        for (Dataset view : views) {
            Producers.Result result = current.get(Producers.ofView(view.id()));
            if (result == null) {
                stale.add(view);
            } else {
                unchanged.add(Producers.ofView(view.id()));
                report(view, result.understanding(), result.problem());
            }
        }
        producers.renew(unchanged);

        List<String> noLongerViews = producers.ofFormerViews();
        if (!stale.isEmpty() || !noLongerViews.isEmpty()) {
            SourceNames names = new SourceNames(database, crawl.source());
            EdgeWriter writer = new EdgeWriter(
                    database, names, LineageOrigin.VIEW, crawl.run().id());
            analyze(stale, names, writer);
            writer.remove(noLongerViews);
        }
    }

    private void analyze(List<Dataset> views, SourceNames names, EdgeWriter writer) {
        SqlAnalyzer analyzer = SqlAnalyzer.withCacheSize(0);
        for (int start = 0; start < views.size(); start += VIEWS_AT_ONCE) {
            int done = start;
            log.progress(() -> String.format(Locale.ROOT, "%,d of %,d views", done, views.size()));
            CatalogSchemas schemas = new CatalogSchemas(names);
            List<Production> productions = new ArrayList<>();
            List<Dataset> some = views.subList(start, Math.min(views.size(), start + VIEWS_AT_ONCE));
            Map<Long, List<Map.Entry<String, String>>> stored = crawl.catalog()
                    .datasets()
                    .propertiesOf(some.stream().map(Dataset::id).toList());
            for (Dataset view : some) {
                Map<String, String> properties = stored.getOrDefault(view.id(), List.of()).stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
                Production production = analyze(view, names.columnNames(view.id()), properties, analyzer, schemas);
                report(view, production.understanding(), production.problem());
                productions.add(production);
            }
            writer.replace(productions, basis(names.structureChange()));
        }
    }

    private Production analyze(
            Dataset view,
            List<String> columns,
            Map<String, String> properties,
            SqlAnalyzer analyzer,
            CatalogSchemas schemas) {
        if (view.viewSql() == null) {
            return QueryEdges.none(view, "the source does not show the view's SQL to this login");
        }
        SchemaProvider provider = (written, defaults) -> Optional.of(
                schemas.first(crawl.connector().resolveInView(view.pathInSource(), properties, written.parts())));
        List<StatementLineage> statements = analyzer.openSession(
                        Dialect.parse(crawl.connector().viewDialect(properties)), Defaults.NONE, provider)
                .analyze(view.viewSql());
        return statements.size() == 1
                ? QueryEdges.of(view, columns, statements.get(0))
                : QueryEdges.none(view, "the view's SQL is not one statement");
    }

    private void report(Dataset view, Understanding understanding, @Nullable String problem) {
        log.count(countName(understanding), 1);
        if (problem != null) {
            log.note(Note.Kind.NOT_UNDERSTOOD, problem, view.fqn().toString());
        }
    }

    private static String countName(Understanding understanding) {
        return switch (understanding) {
            case FULL -> "viewsUnderstood";
            case PARTIAL -> "viewsUnderstoodInPart";
            case NONE -> "viewsNotUnderstood";
        };
    }

    private static String basis(long structureChange) {
        return REVISION + ":" + structureChange;
    }
}
