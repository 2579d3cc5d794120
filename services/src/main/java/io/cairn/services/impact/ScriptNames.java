package io.cairn.services.impact;

import io.cairn.catalog.Catalog;
import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Source;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import io.cairn.crawler.lineage.CatalogSchemas;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what the names in a script may mean, given that nobody says which database and schema it starts in. */
final class ScriptNames implements SchemaProvider {
    private static final Set<String> USUAL_SCHEMAS = Set.of("public", "main", "dbo", "default");

    private final Catalog catalog;
    private final SourceNames names;
    private final CatalogSchemas schemas;
    private final List<Container> containers = new ArrayList<>();

    ScriptNames(Catalog catalog, Source source) {
        this.catalog = catalog;
        this.names = new SourceNames(catalog.database(), source);
        this.schemas = new CatalogSchemas(names);
        for (List<Long> level = List.of(source.id()); !level.isEmpty(); ) {
            List<Container> children = catalog.containers().childrenOf(level).values().stream()
                    .flatMap(List::stream)
                    .toList();
            containers.addAll(children);
            level = children.stream().map(Container::id).toList();
        }
    }

    /** Where several fit and none is in the default schema, it is all of them, since a check must miss none. */
    List<ResolvedDataset> tables(List<String> written, Defaults defaults) {
        for (TableName name : defaults.candidates(new TableName(written))) {
            List<String> parts = name.parts();
            List<ResolvedDataset> found = Stream.concat(
                            Stream.of(parts),
                            within(parts.subList(0, parts.size() - 1))
                                    .map(container -> Stream.concat(
                                                    pathOf(container).stream(), Stream.of(name.simpleName()))
                                            .toList()))
                    .flatMap(path -> names.find(path).stream())
                    .filter(dataset -> dataset.exists() && endsWith(dataset.path(), List.of(name.simpleName())))
                    .distinct()
                    .toList();
            List<ResolvedDataset> usual =
                    found.stream().filter(ScriptNames::isInUsualSchema).toList();
            if (!found.isEmpty()) {
                return usual.isEmpty() ? found : usual;
            }
        }
        return List.of();
    }

    /** The ids of the datasets in a schema or a database. */
    List<Long> contentsOf(List<String> written) {
        List<List<String>> roots = within(written).map(ScriptNames::pathOf).toList();
        return containers.stream()
                .filter(container ->
                        roots.stream().anyMatch(root -> Collections.indexOfSubList(pathOf(container), root) == 0))
                .flatMap(container -> catalog.datasets().inContainers(List.of(container.id())).values().stream())
                .flatMap(List::stream)
                .map(Dataset::id)
                .toList();
    }

    Optional<Long> column(ResolvedDataset table, String name) {
        return names.columnId(catalog.database().sql(), table.id(), List.of(names.spelling(table.path(), name)));
    }

    List<String> columnsOf(ResolvedDataset table) {
        return names.columnNames(table.id());
    }

    @Override
    public Optional<TableSchema> find(TableName written, Defaults defaults) {
        return tables(written.parts(), defaults).stream()
                .findFirst()
                .map(table -> schemas.first(List.of(table.path())));
    }

    private Stream<Container> within(List<String> ending) {
        return containers.stream().filter(container -> endsWith(pathOf(container), ending));
    }

    private boolean endsWith(List<String> path, List<String> ending) {
        NameCase rule = names.source().nameCase();
        return path.size() >= ending.size()
                && rule.key(Fqn.format(path.subList(path.size() - ending.size(), path.size())))
                        .equals(rule.key(Fqn.format(ending)));
    }

    private static boolean isInUsualSchema(ResolvedDataset dataset) {
        List<String> path = dataset.path();
        return path.size() > 1
                && USUAL_SCHEMAS.contains(path.get(path.size() - 2).toLowerCase(Locale.ROOT));
    }

    private static List<String> pathOf(Container container) {
        return container.fqn().parts().subList(1, container.fqn().parts().size());
    }
}
