package io.cairn.services;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.SchemaVersion;
import io.cairn.catalog.read.RecentChanges;
import io.cairn.pipelines.Pipeline;
import io.cairn.pipelines.Pipelines;
import io.cairn.pipelines.notifications.Outbox;
import io.cairn.pipelines.resources.CommonShapes;
import io.cairn.pipelines.runs.LogLine;
import io.cairn.pipelines.runs.PipelineRunner;
import io.cairn.pipelines.runs.RunContext;
import io.cairn.services.access.User;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a pipeline, and then mails datasets' owners about what it found that concerns them, if the source asks for that. */
record OwnerNotices(Cairn cairn, PipelineRunner runner) implements PipelineRunner {
    private static final Set<SchemaVersion.ChangeKind> BREAKING = Set.of(
            SchemaVersion.ChangeKind.REMOVED, SchemaVersion.ChangeKind.RENAMED, SchemaVersion.ChangeKind.TYPE_CHANGED);

    @Override
    public void run(Pipeline pipeline, RunContext context) {
        if (cairn.pipelines().all().stream()
                .noneMatch(other -> other.specification().audience().owners())) {
            runner.run(pipeline, context);
            return;
        }
        Instant start = Instant.now();
        Set<Long> sensitiveBefore = sensitiveColumns();
        try {
            runner.run(pipeline, context);
        } finally {
            // Whichever pipeline of a source finds a change is the only one to see it.
            cairn.pipelines().all().stream()
                    .filter(other -> other.specification().audience().owners())
                    .flatMap(other -> Stream.ofNullable(other.sourceId()))
                    .distinct()
                    .filter(source -> source.equals(
                            Pipelines.newest(cairn.catalog().database().sql(), pipeline.id())
                                    .sourceId()))
                    .forEach(source -> send(context, findings(source, start, sensitiveBefore)));
        }
    }

    private Set<Long> sensitiveColumns() {
        return new HashSet<>(cairn.catalog()
                .sensitiveColumns()
                .page(null, null, false, null, Integer.MAX_VALUE - 1)
                .items());
    }

    private Map<Dataset, List<String>> findings(long sourceId, Instant start, Set<Long> sensitiveBefore) {
        Catalog catalog = cairn.catalog();
        Map<Dataset, List<String>> findings =
                new TreeMap<>(Comparator.comparing(dataset -> dataset.fqn().toString()));
        BiConsumer<Dataset, String> add = (dataset, line) ->
                findings.computeIfAbsent(dataset, unused -> new ArrayList<>()).add(line);
        List<Dataset> changed = new RecentChanges(catalog.database()).reshapedOrRetired(sourceId, start);
        Map<Long, List<SchemaVersion>> histories =
                catalog.schemaHistory().of(changed.stream().map(Dataset::id).toList());
        for (Dataset dataset : changed) {
            if (dataset.retired()) {
                add.accept(dataset, "is gone from the source");
            }
            histories.getOrDefault(dataset.id(), List.of()).stream()
                    .filter(version -> version.createdAt().toEpochMilli() >= start.toEpochMilli())
                    .flatMap(version -> version.changes().stream())
                    .filter(change -> BREAKING.contains(change.kind()))
                    .forEach(change -> add.accept(
                            dataset,
                            change.after() == null
                                    ? "lost the column " + change.column()
                                    : "changed the column " + change.column() + " from " + change.before() + " to "
                                            + change.after()));
        }
        Set<Long> fresh = sensitiveColumns();
        fresh.removeAll(sensitiveBefore);
        Collection<Column> columns = catalog.columns().byIds(fresh).values();
        Map<Long, Curation> tags = catalog.curations().of(fresh);
        Map<Long, Dataset> datasets =
                catalog.datasets().byIds(columns.stream().map(Column::datasetId).collect(Collectors.toSet()));
        for (Column column : columns) {
            Dataset dataset = requireNonNull(datasets.get(column.datasetId()));
            if (dataset.sourceId() == sourceId) {
                add.accept(
                        dataset,
                        "has a new sensitive column, " + column.name() + " "
                                + tags.getOrDefault(column.id(), Curation.NONE).tagNames());
            }
        }
        return findings;
    }

    private void send(RunContext context, Map<Dataset, List<String>> findings) {
        Map<Long, Curation> curations = cairn.catalog()
                .curations()
                .of(findings.keySet().stream().map(Dataset::id).toList());
        Map<String, List<String>> byOwner = new TreeMap<>();
        findings.forEach((dataset, lines) -> curations
                .getOrDefault(dataset.id(), Curation.NONE)
                .ownersOr(dataset.owner())
                .forEach(owner -> lines.forEach(line -> byOwner.computeIfAbsent(owner, unused -> new ArrayList<>())
                        .add(dataset.fqn() + " " + line))));
        byOwner.forEach((owner, lines) -> cairn.users()
                .byName(owner)
                .map(User::email)
                .or(() -> Optional.of(owner).filter(name -> name.matches(CommonShapes.EMAIL_PATTERN)))
                .ifPresentOrElse(
                        email -> cairn.catalog()
                                .database()
                                .write(transaction -> cairn.outbox()
                                        .add(
                                                transaction,
                                                context.run().id(),
                                                Outbox.Channel.MAIL,
                                                email,
                                                "Cairn: changes in datasets that you own",
                                                String.join("\n", lines) + "\n")),
                        () -> context.log(
                                LogLine.Level.WARNING,
                                "The owner " + owner + " was not told of changes, for want of a mail address.")));
    }
}
