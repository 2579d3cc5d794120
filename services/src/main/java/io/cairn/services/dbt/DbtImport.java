package io.cairn.services.dbt;

import static io.cairn.pipelines.format.Shapes.invalid;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.audit.AuditTrail;
import io.cairn.catalog.curation.Propagation;
import io.cairn.catalog.imports.DataTest;
import io.cairn.catalog.imports.ProjectFacts;
import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.lineage.Production;
import io.cairn.catalog.lineage.SpanningEdges;
import io.cairn.catalog.model.LineageOrigin;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.search.Follower;
import io.cairn.catalog.store.Fingerprint;
import io.cairn.catalog.store.Transaction;
import io.cairn.connectors.Connectors;
import io.cairn.crawler.lineage.QueryEdges;
import io.cairn.lineage.Dialect;
import io.cairn.pipelines.format.Fields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Brings a project into the source that it builds in. An import replaces the project's last, and no person's edit. */
public final class DbtImport {
    /**
     * What was imported.
     *
     * @param gaps the models whose lineage is not whole, each with its reason
     */
    public record Summary(
            String project,
            String source,
            int datasets,
            int columnEdges,
            int tests,
            int exposures,
            List<String> gaps) {}

    private final DbtProject project;
    private final SourceNames names;
    private final String family;
    private final ModelLineage lineage;
    private final Map<String, Fields> relations;
    private final Map<String, List<String>> paths = new HashMap<>();
    private final List<SpanningEdges.Part> parts = new ArrayList<>();
    private final List<String> gaps = new ArrayList<>();

    private DbtImport(DbtProject project, SourceNames names) {
        this.project = project;
        this.names = names;
        this.family = new Fingerprint()
                .add(project.name())
                .addNumber(names.source().id())
                .toString();
        this.lineage = new ModelLineage(
                names,
                Dialect.parse(
                        Connectors.builtIn().forEngine(names.source().engine()).sqlDialect()));
        this.relations = project.relations();
        relations.forEach((id, node) -> {
            List<String> path = DbtProject.pathOf(node, names.source().nameCase());
            paths.put(
                    id,
                    names.findWrittenOrFolded(path).map(ResolvedDataset::path).orElse(path));
        });
    }

    /**
     * Imports what {@link DbtFiles} has read.
     *
     * @param source null for the one source that has most of the project's tables
     */
    public static Summary run(Catalog catalog, Fields files, @Nullable Source source) {
        DbtProject project = new DbtProject(files);
        DbtImport work = new DbtImport(
                project, source == null ? likelySource(catalog, project) : new SourceNames(catalog.database(), source));
        work.relations.forEach(work::analyse);
        try (Follower ignored = catalog.search().follow()) {
            Optional<SourceNames> exposures = Exposures.record(catalog, project);
            exposures.ifPresent(
                    into -> project.ofType("exposure").forEach((id, exposure) -> work.link(id, exposure, into)));
            Summary summary =
                    catalog.database().writeAndGet(transaction -> work.store(catalog, transaction, exposures));
            Propagation.redo(catalog.database());
            return summary;
        }
    }

    private static SourceNames likelySource(Catalog catalog, DbtProject project) {
        Collection<Fields> nodes = project.relations().values();
        TreeMap<Long, List<SourceNames>> byMatches = catalog.sources().all().stream()
                .filter(source -> source.engine().startsWith(project.adapter()))
                .map(source -> new SourceNames(catalog.database(), source))
                .collect(Collectors.groupingBy(
                        names -> nodes.stream()
                                .flatMap(
                                        node -> names
                                                .findWrittenOrFolded(DbtProject.pathOf(
                                                        node, names.source().nameCase()))
                                                .stream())
                                .filter(ResolvedDataset::exists)
                                .count(),
                        TreeMap::new,
                        Collectors.toList()));
        if (byMatches.isEmpty() || byMatches.lastKey() == 0) {
            throw invalid("No " + project.adapter()
                    + " source has any table of this project. Crawl its warehouse first, or give --source.");
        }
        List<SourceNames> best = byMatches.lastEntry().getValue();
        if (best.size() > 1) {
            throw invalid("Several sources have this project's tables: "
                    + best.stream().map(names -> names.source().name()).collect(Collectors.joining(", "))
                    + ". Choose one with --source.");
        }
        return best.get(0);
    }

    private void analyse(String id, Fields node) {
        lineage.learn(pathOf(id), node.texts("built_columns"));
        if (node.required("resource_type").matches("model|snapshot")) {
            Production production = lineage.of(SpanningEdges.producer(family, id), node, pathOf(id), parentsOf(node));
            parts.add(new SpanningEdges.Part(names, names, production));
            Optional.ofNullable(production.problem()).ifPresent(problem -> gaps.add(id + ": " + problem));
        }
    }

    private void link(String id, Fields exposure, SourceNames into) {
        QueryEdges edges = new QueryEdges(Exposures.pathOf(exposure));
        parentsOf(exposure).forEach(edges::readsFrom);
        parts.add(new SpanningEdges.Part(names, into, edges.toProduction(SpanningEdges.producer(family, id), null)));
    }

    private Summary store(Catalog catalog, Transaction transaction, Optional<SourceNames> exposures) {
        Map<List<String>, Set<String>> columns = new LinkedHashMap<>();
        relations.keySet().forEach(id -> columns.put(pathOf(id), new LinkedHashSet<>(lineage.columnsOf(pathOf(id)))));
        names.ensure(transaction, columns);
        SpanningEdges.replace(catalog.database(), transaction, LineageOrigin.DBT, family, parts);
        Descriptions descriptions = new Descriptions(transaction.sql(), project);
        SourceNames written = new SourceNames(transaction.sql(), names.source());
        relations.forEach((id, node) -> descriptions.add(id, node, written, pathOf(id)));
        Map<String, Fields> exposed = project.ofType("exposure");
        exposures.ifPresent(
                into -> exposed.forEach((id, node) -> descriptions.add(id, node, into, Exposures.pathOf(node))));
        List<DataTest> tests = descriptions.tests();
        ProjectFacts.replace(transaction, family, descriptions.entries(), tests);
        AuditTrail.record(
                transaction,
                catalog.actor(),
                "import dbt",
                "source:" + names.source().name(),
                project.name());
        return new Summary(
                project.name(),
                names.source().name(),
                columns.size(),
                parts.stream()
                        .mapToInt(part -> part.production().columnEdges().size())
                        .sum(),
                tests.size(),
                exposed.size(),
                gaps);
    }

    private List<List<String>> parentsOf(Fields node) {
        return project.parentsOf(node).stream().map(this::pathOf).toList();
    }

    private List<String> pathOf(String id) {
        return Objects.requireNonNull(paths.get(id));
    }
}
