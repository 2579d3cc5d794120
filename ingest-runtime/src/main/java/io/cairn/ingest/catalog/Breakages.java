package io.cairn.ingest.catalog;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.ColumnLink;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Direction;
import io.cairn.connectors.contents.ValueFamily;
import io.cairn.core.schema.DatasetKind;
import io.cairn.ingest.SchemaChange;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.loads.LoadFacts;
import io.cairn.pipelines.loads.LoadLinks;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what depends on the columns that a load would change. Additions break nothing. */
record Breakages(Catalog catalog, SourceNames target) {
    private static final int RECENT_DAYS = 30;
    private static final int MOST_READERS = 20;

    List<LoadFacts.Breakage> of(List<SchemaChange> changes) {
        Set<LoadFacts.Breakage> found = new LinkedHashSet<>();
        for (SchemaChange change : changes) {
            if (change.kind() == SchemaChange.Kind.DROPPED || change.kind() == SchemaChange.Kind.WIDENED) {
                target.find(change.table())
                        .flatMap(dataset ->
                                target.columnId(catalog.database().sql(), dataset.id(), List.of(change.column())))
                        .ifPresent(column -> dependants(column, Facts.of(change).toString())
                                .filter(breakage ->
                                        breakage.kind() == LoadFacts.DependantKind.VIEW || !keepsMeaning(change))
                                .forEach(found::add));
            }
        }
        return List.copyOf(found);
    }

    /** A wider number is still a number. Only a view, which fixes its columns' types, minds. */
    private static boolean keepsMeaning(SchemaChange change) {
        if (change.before() == null || change.after() == null) {
            return false;
        }
        ValueFamily before = ValueFamily.of(change.before());
        ValueFamily after = ValueFamily.of(change.after());
        return before == after || (before.isNumber() && after.isNumber());
    }

    private Stream<LoadFacts.Breakage> dependants(long columnId, String cause) {
        List<Long> id = List.of(columnId);
        List<Long> fed =
                catalog.edges().columnLinks(id, Direction.DOWNSTREAM).getOrDefault(columnId, List.of()).stream()
                        .map(ColumnLink::downstreamId)
                        .toList();
        Set<Long> datasetIds = new TreeSet<>();
        catalog.columns().byIds(fed).values().forEach(column -> datasetIds.add(column.datasetId()));
        catalog.edges()
                .indirectFrom(id)
                .getOrDefault(columnId, List.of())
                .forEach(link -> datasetIds.add(link.downstreamDatasetId()));
        Map<Long, List<Long>> loads = new LoadLinks(catalog.database()).pipelinesOf(datasetIds, LoadLinks.End.OUTPUT);
        Stream<LoadFacts.Breakage> readers = catalog
                .usages()
                .since(LocalDate.now(ZoneOffset.UTC).minusDays(RECENT_DAYS))
                .columnReads()
                .topUsers(id, MOST_READERS)
                .getOrDefault(columnId, List.of())
                .stream()
                .map(user -> new LoadFacts.Breakage(LoadFacts.DependantKind.READER, user.name(), cause));
        return Stream.concat(
                new TreeMap<>(catalog.datasets().byIds(datasetIds))
                        .values().stream()
                                .flatMap(dataset ->
                                        describe(dataset, loads.getOrDefault(dataset.id(), List.of()), cause)),
                readers);
    }

    private Stream<LoadFacts.Breakage> describe(Dataset dataset, List<Long> loads, String cause) {
        if (!loads.isEmpty()) {
            return new Pipelines(catalog.database())
                    .byIds(loads).values().stream()
                            .map(load -> new LoadFacts.Breakage(LoadFacts.DependantKind.LOAD, load.name(), cause));
        }
        boolean view = dataset.kind() == DatasetKind.VIEW || dataset.kind() == DatasetKind.MATERIALIZED_VIEW;
        return Stream.of(new LoadFacts.Breakage(
                view ? LoadFacts.DependantKind.VIEW : LoadFacts.DependantKind.TABLE,
                dataset.fqn().toString(),
                cause));
    }
}
