package io.cairn.app.output;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Curation;
import io.cairn.catalog.model.Dataset;
import io.cairn.core.Fqn;
import io.cairn.core.schema.KeyDefinition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A dataset's columns, each followed by its nested fields, and its keys. */
final class ColumnsSection implements AssetPage.Section {
    private final List<Column> columns = new ArrayList<>();
    private final Map<Long, Curation> curations;
    private final List<KeyDefinition> keys;

    ColumnsSection(Catalog catalog, Dataset dataset) {
        List<Long> id = List.of(dataset.id());
        Map<Boolean, List<Column>> byNesting = catalog.columns().ofDatasets(id).values().stream()
                .flatMap(List::stream)
                .collect(Collectors.partitioningBy(Column::isNested));
        byNesting
                .getOrDefault(false, List.of())
                .forEach(column -> addWithFields(column, byNesting.getOrDefault(true, List.of())));
        curations = catalog.curations().of(columns.stream().map(Column::id).toList());
        keys = catalog.datasets().keysOf(id).getOrDefault(dataset.id(), List.of());
    }

    private void addWithFields(Column column, List<Column> nested) {
        columns.add(column);
        nested.stream().filter(field -> field.isFieldOf(column)).forEach(field -> addWithFields(field, nested));
    }

    @Override
    public void print(Terminal terminal) {
        TextTable table = new TextTable();
        for (Column column : columns) {
            Curation curation = curations.getOrDefault(column.id(), Curation.NONE);
            table.add(
                    Fqn.format(column.path()),
                    Words.excerpt(column.nativeType(), 40),
                    column.nullable() ? "" : "not null",
                    column.defaultValue() == null ? "" : "= " + Words.excerpt(column.defaultValue(), 24),
                    String.join(", ", curation.tagNames()),
                    Words.excerpt(curation.descriptionOr(column.comment()), 70));
        }
        table.printSection(terminal, "Columns");

        TextTable keyTable = new TextTable();
        for (KeyDefinition key : keys) {
            String target = key.referencedPath().isEmpty()
                    ? ""
                    : " references " + Fqn.format(key.referencedPath()) + " " + list(key.referencedColumns());
            keyTable.add(Words.of(key.kind()), list(key.columns()) + target);
        }
        keyTable.printSection(terminal, "Keys");
    }

    private static String list(List<String> names) {
        return names.stream().map(Fqn::quote).collect(Collectors.joining(", ", "(", ")"));
    }

    @Override
    public void addTo(JsonObject json) {
        json.with(
                "columns",
                columns.stream()
                        .map(column -> ColumnSection.withType(
                                AssetPage.described(column, curations.getOrDefault(column.id(), Curation.NONE)),
                                column))
                        .toList());
        json.with("keys", keys.stream().map(ColumnsSection::toJson).toList());
    }

    private static JsonObject toJson(KeyDefinition key) {
        return new JsonObject()
                .with("kind", key.kind())
                .with("name", key.name())
                .with("columns", key.columns())
                .with("referencedPath", key.referencedPath())
                .with("referencedColumns", key.referencedColumns());
    }
}
