package io.cairn.ingest.catalog;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.curation.SensitiveColumns;
import io.cairn.catalog.model.Column;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.ingest.ColumnFlow;
import io.cairn.ingest.Load;
import io.cairn.ingest.LoadPlan;
import io.cairn.pipelines.loads.MaskRule;
import io.cairn.pipelines.resources.Depot;
import io.cairn.pipelines.resources.Endpoint;
import io.cairn.profiler.classify.Classifier;
import io.cairn.profiler.classify.Verdict;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Holds a load to its destination depot's policy. A column is sensitive if the catalog tags what it comes from, or if the
 * classifier says so of the first rows and no person has rejected that.
 */
final class SensitiveGuard {
    private static final int SAMPLE_ROWS = 1_000;

    private final Catalog catalog;
    private final Endpoint sink;
    private final Path kindsFile;
    private final Map<String, String> reasons = new TreeMap<>();
    private final Map<String, List<Verdict>> discovered = new HashMap<>();

    SensitiveGuard(Catalog catalog, Endpoint sink, Path kindsFile) {
        this.catalog = catalog;
        this.sink = sink;
        this.kindsFile = kindsFile;
    }

    /**
     * Masks or excludes the sensitive columns that the pipeline does not mask itself.
     *
     * @param catalogued gives the ids of the catalog's columns behind one of the source's
     * @throws CairnException if the policy refuses them
     */
    void protect(Load load, String table, Function<String, List<Long>> catalogued) {
        if (sink.policy() == Depot.SensitivePolicy.ALLOW) {
            return;
        }
        LoadPlan plan = load.plan();
        List<ColumnFlow> exposed =
                plan.flows().stream().filter(flow -> flow.mask() == null).toList();
        Map<String, List<Verdict>> sampled = classify(table, load.sample(SAMPLE_ROWS));
        exposed.forEach(flow -> judge(
                flow, catalogued.apply(flow.sourceColumn()), sampled.getOrDefault(flow.sourceField(), List.of())));
        if (sink.policy() == Depot.SensitivePolicy.REFUSE && !reasons.isEmpty()) {
            throw new CairnException(
                    ErrorCode.FORBIDDEN,
                    "The depot " + sink.depot() + " refuses sensitive columns: " + describe()
                            + ". Mask or exclude them, or reject a tag that is wrong.");
        }
        Map<String, MaskRule> masks = new HashMap<>();
        exposed.stream()
                .filter(flow -> reasons.containsKey(flow.sourceField()))
                .forEach(flow -> masks.merge(
                        flow.sourceField(),
                        MaskRule.parse(plan.key().contains(flow.column().name()) ? "hash" : "redact"),
                        (one, other) -> one.isHash() ? one : other));
        boolean masking = sink.policy() == Depot.SensitivePolicy.MASK;
        load.protect(masking ? masks : Map.of(), masking ? Set.of() : masks.keySet());
    }

    /**
     * For a query that was not understood in full. Tags cannot be followed through it, so it may not name a dataset that has
     * any, unless the columns in doubt are masked.
     */
    void refuseUntraced(Load load, String query, Origins origins, long sourceId) {
        List<String> untraced = load.plan().flows().stream()
                .filter(flow ->
                        flow.mask() == null && origins.of(flow.sourceColumn()).isEmpty())
                .map(ColumnFlow::sourceField)
                .distinct()
                .toList();
        if (untraced.isEmpty()) {
            return;
        }
        List<Long> tagged = catalog.sensitiveColumns()
                .page(null, sourceId, false, null, Integer.MAX_VALUE - 1)
                .items();
        catalog
                .datasets()
                .byIds(catalog.columns().byIds(tagged).values().stream()
                        .map(Column::datasetId)
                        .distinct()
                        .toList())
                .values()
                .stream()
                .filter(dataset -> Pattern.compile("(?iU)(?<!\\w)" + Pattern.quote(dataset.name()) + "(?!\\w)")
                        .matcher(query)
                        .find())
                .findFirst()
                .ifPresent(dataset -> {
                    throw new CairnException(
                            ErrorCode.FORBIDDEN,
                            "The depot " + sink.depot() + " guards sensitive columns, and " + dataset.fqn()
                                    + " has some, but it is not known what the query puts in "
                                    + String.join(", ", untraced) + ". Simplify the query, or mask those.");
                });
    }

    private Map<String, List<Verdict>> classify(
            String table, Map<io.cairn.connectors.load.Column, List<String>> sample) {
        Classifier classifier =
                Files.exists(kindsFile) ? Classifier.standard().withKindsFrom(kindsFile) : Classifier.standard();
        DatasetDefinition.Builder dataset = DatasetDefinition.builder(List.of(table), DatasetKind.TABLE);
        Map<String, List<String>> values = new HashMap<>();
        sample.forEach((column, texts) -> {
            dataset.column(ColumnDefinition.of(column.name(), column.type().toString(), column.type()));
            values.put(column.name(), texts.stream().distinct().toList());
        });
        return classifier.classify(dataset.build(), values);
    }

    private void judge(ColumnFlow flow, List<Long> ids, List<Verdict> sampled) {
        Set<Long> sensitive = SensitiveColumns.within(
                catalog.database().sql(),
                catalog.columns().byIds(ids).values().stream()
                        .map(Column::datasetId)
                        .toList());
        Set<String> rejected = catalog.sensitiveColumns().rejectedTags(ids).values().stream()
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        List<Verdict> standing = sampled.stream()
                .filter(verdict -> !rejected.contains(verdict.tag()))
                .toList();
        ids.stream()
                .filter(sensitive::contains)
                .findFirst()
                .ifPresentOrElse(
                        id -> reasons.put(
                                flow.sourceField(),
                                catalog.curations().of(id).tagNames().stream()
                                                .findFirst()
                                                .isPresent()
                                        ? String.join(
                                                ", ", catalog.curations().of(id).tagNames())
                                        : "a field in it is tagged"),
                        () -> standing.stream().findFirst().ifPresent(verdict -> {
                            reasons.put(flow.sourceField(), verdict.tag());
                            discovered.put(flow.sourceColumn(), standing);
                        }));
    }

    private String describe() {
        return reasons.entrySet().stream()
                .map(reason -> reason.getKey() + " (" + reason.getValue() + ")")
                .collect(Collectors.joining(", "));
    }

    /** What the policy did, as a sentence; empty if nothing. */
    Optional<String> notice() {
        return reasons.isEmpty()
                ? Optional.empty()
                : Optional.of("The depot " + sink.depot()
                        + (sink.policy() == Depot.SensitivePolicy.MASK ? " masks " : " drops ") + describe() + ".");
    }

    /** By the source's column, the verdicts that the catalog does not have yet. */
    Map<String, List<Verdict>> discovered() {
        return discovered;
    }
}
