package io.cairn.profiler.classify;

import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.KeyDefinition;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Decides which columns hold sensitive data. Immutable and safe to share between threads. */
public final class Classifier {
    private final List<SensitiveKind> builtIn;
    private final List<SensitiveKind> custom;
    private final NameSplitter splitter;

    private Classifier(List<SensitiveKind> builtIn, List<SensitiveKind> custom) {
        this.builtIn = builtIn;
        this.custom = custom;
        this.splitter = new NameSplitter(kinds().flatMap(kind -> kind.names().words()));
    }

    /** A classifier of the built-in kinds. Make one for a run, not one for a column. */
    public static Classifier standard() {
        return new Classifier(KindsFile.builtIn(), List.of());
    }

    /**
     * This classifier, with the kinds in a user's YAML file added.
     *
     * @throws CairnException naming the file and the line, if the file cannot be read or is not valid
     */
    public Classifier withKindsFrom(Path file) {
        return new Classifier(
                builtIn,
                Stream.concat(custom.stream(), KindsFile.read(file).stream()).toList());
    }

    /** Every tag that a verdict may carry, with its description. */
    public SortedMap<String, String> tags() {
        SortedMap<String, String> tags = new TreeMap<>();
        kinds().forEach(kind -> tags.putIfAbsent(kind.tag(), kind.description()));
        return Collections.unmodifiableSortedMap(tags);
    }

    /**
     * Classifies a dataset's top-level columns. What is found in a nested field counts for its column.
     *
     * @param values the sampled values by column name; a column without any is judged by its name
     * @return the verdicts of the columns that have some, in column order
     */
    public Map<String, List<Verdict>> classify(DatasetDefinition dataset, Map<String, List<String>> values) {
        List<String> names =
                dataset.columns().stream().map(ColumnDefinition::name).toList();
        Set<String> foreignKeys = dataset.keys().stream()
                .filter(key -> key.kind() == KeyDefinition.Kind.FOREIGN)
                .flatMap(key -> key.columns().stream())
                .collect(Collectors.toSet());
        Surroundings surroundings = Surroundings.of(splitter, dataset.name(), names);
        Map<String, List<Verdict>> found = new LinkedHashMap<>();
        for (ColumnDefinition column : dataset.columns()) {
            String name = column.name();
            List<String> sampled = values.getOrDefault(name, List.of());
            List<Verdict> verdicts = classify(
                    new ColumnSample(dataset.name(), name, column.type(), names, foreignKeys.contains(name), sampled),
                    surroundings);
            if (!verdicts.isEmpty()) {
                found.put(name, verdicts);
            }
        }
        return found;
    }

    /** The column's verdicts, at most one for a tag, the most confident first. */
    public List<Verdict> classify(ColumnSample column) {
        return classify(column, Surroundings.of(splitter, column.table(), column.siblings()));
    }

    private List<Verdict> classify(ColumnSample column, Surroundings surroundings) {
        List<Verdict> verdicts = new ArrayList<>();
        NestedFields nested = NestedFields.of(column);
        verdicts.addAll(judge(nested.remainder(), surroundings));
        for (ColumnSample field : nested.fields()) {
            for (Verdict verdict : judge(field, Surroundings.of(splitter, field.table(), field.siblings()))) {
                verdicts.add(
                        new Verdict(verdict.tag(), verdict.confidence(), "in a nested field, " + verdict.evidence()));
            }
        }
        verdicts.sort(Comparator.comparingDouble(Verdict::confidence).reversed());
        Map<String, Verdict> byTag = new LinkedHashMap<>();
        verdicts.forEach(verdict -> byTag.putIfAbsent(verdict.tag(), verdict));
        return List.copyOf(byTag.values());
    }

    /** Built-in kinds compete for a column, and the best evidence wins. A user's kinds stand beside the winner. */
    private List<Verdict> judge(ColumnSample column, Surroundings surroundings) {
        Observation seen = Observation.of(column);
        ColumnName name = surroundings.qualify(splitter.split(column.name()));
        List<NameMatch> matches = builtIn.stream()
                .map(kind -> kind.names().match(name, surroundings))
                .toList();
        List<Verdict> rivals = new ArrayList<>();
        for (int i = 0; i < builtIn.size(); i++) {
            builtIn.get(i).judge(matches.get(i).unlessInside(matches), seen).ifPresent(rivals::add);
        }
        double best = rivals.stream().mapToDouble(Verdict::confidence).max().orElse(0);
        rivals.removeIf(verdict -> verdict.confidence() < best);
        for (SensitiveKind kind : custom) {
            kind.judge(kind.names().match(name, surroundings), seen).ifPresent(rivals::add);
        }
        return rivals;
    }

    private Stream<SensitiveKind> kinds() {
        return Stream.concat(builtIn.stream(), custom.stream());
    }
}
