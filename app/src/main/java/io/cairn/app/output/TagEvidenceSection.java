package io.cairn.app.output;

import static java.util.Objects.requireNonNull;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Tag;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Why columns have the tags that Cairn inferred, and which of those people rejected. */
final class TagEvidenceSection implements AssetPage.Section {
    private final List<Column> columns;
    private final boolean ofOneColumn;
    private final Map<Long, Curation> curations;
    private final Map<Long, List<String>> rejected;
    private final Map<Tag.Inheritance, List<Long>> paths;
    private final Map<Long, Column> onPaths;

    TagEvidenceSection(Catalog catalog, Dataset dataset) {
        this(catalog, catalog.columns().ofDatasets(List.of(dataset.id())).getOrDefault(dataset.id(), List.of()), false);
    }

    TagEvidenceSection(Catalog catalog, Column column) {
        this(catalog, List.of(column), true);
    }

    private TagEvidenceSection(Catalog catalog, List<Column> columns, boolean ofOneColumn) {
        this.columns = columns;
        this.ofOneColumn = ofOneColumn;
        List<Long> ids = columns.stream().map(Column::id).toList();
        curations = catalog.curations().of(ids);
        rejected = catalog.sensitiveColumns().rejectedTags(ids);
        paths = catalog.sensitiveColumns()
                .paths(columns.stream()
                        .flatMap(column -> inferred(column).stream())
                        .flatMap(tag -> Stream.ofNullable(tag.inheritance()))
                        .toList());
        onPaths = catalog.columns()
                .byIds(paths.values().stream().flatMap(List::stream).toList());
    }

    private List<Tag> inferred(Column column) {
        return curations.getOrDefault(column.id(), Curation.NONE).tags().stream()
                .filter(tag -> tag.evidence() != null || tag.inheritance() != null || tag.decision() != null)
                .toList();
    }

    private List<String> path(Tag tag) {
        return tag.inheritance() == null
                ? List.of()
                : paths.getOrDefault(tag.inheritance(), List.of()).stream()
                        .map(id -> requireNonNull(onPaths.get(id)).fqn().toString())
                        .toList();
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        for (Column column : columns) {
            String name = ofOneColumn ? "" : Fqn.format(column.path());
            inferred(column).forEach(tag -> table.add(name, tag.name(), reason(tag)));
            rejected.getOrDefault(column.id(), List.of()).forEach(tag -> table.add(name, tag, "rejected by a person"));
        }
        table.printSection(terminal, "Tag evidence");
    }

    private String reason(Tag tag) {
        StringJoiner reason = new StringJoiner("; ");
        if (tag.decision() != null) {
            reason.add(Words.of(tag.decision()) + " by a person");
        }
        if (tag.evidence() != null && tag.origin() != Tag.Origin.PROPAGATED) {
            reason.add(String.format(Locale.ROOT, "confidence %.2f: %s", tag.confidence(), tag.evidence()));
        }
        if (tag.inheritance() != null) {
            reason.add("from " + String.join(" > ", path(tag)));
        }
        return reason.toString();
    }

    @Override
    public void addTo(JsonObject json) {
        List<JsonObject> entries = new ArrayList<>();
        for (Column column : columns) {
            for (Tag tag : inferred(column)) {
                entries.add(entry(column, tag.name(), tag.decision())
                        .with("origin", tag.origin())
                        .with("confidence", tag.confidence())
                        .with("evidence", tag.evidence())
                        .with("path", path(tag)));
            }
            rejected.getOrDefault(column.id(), List.of())
                    .forEach(tag -> entries.add(entry(column, tag, Tag.Decision.REJECTED)));
        }
        json.with("tagEvidence", entries);
    }

    private static JsonObject entry(Column column, String tag, Tag.@Nullable Decision decision) {
        return new JsonObject().with("column", column.fqn()).with("tag", tag).with("decision", decision);
    }
}
