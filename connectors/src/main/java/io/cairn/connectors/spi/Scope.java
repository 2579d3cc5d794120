package io.cairn.connectors.spi;

import io.cairn.core.schema.ContainerKind;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which databases, schemas and datasets a crawl covers. */
public final class Scope {
    /** The reason for skipping what a filter leaves out. */
    public static final String FILTERED = "excluded by a filter";

    private final NameFilter databases;
    private final NameFilter schemas;
    private final NameFilter datasets;
    private final @Nullable String onlyDatabase;
    private final Set<String> leftToOtherSources;

    private Scope(
            NameFilter databases,
            NameFilter schemas,
            NameFilter datasets,
            @Nullable String onlyDatabase,
            Set<String> leftToOtherSources) {
        this.databases = databases;
        this.schemas = schemas;
        this.datasets = datasets;
        this.onlyDatabase = onlyDatabase;
        this.leftToOtherSources = leftToOtherSources;
    }

    public static Scope all() {
        return of(NameFilter.all(), NameFilter.all(), NameFilter.all());
    }

    public static Scope of(NameFilter databases, NameFilter schemas, NameFilter datasets) {
        return new Scope(databases, schemas, datasets, null, Set.of());
    }

    /** A narrow scope that includes the datasets at these paths. */
    public static Scope around(List<List<String>> paths) {
        NameFilter containers = NameFilter.exactly(paths.stream()
                .flatMap(path -> path.stream().limit(path.size() - 1L))
                .toList());
        return of(
                containers,
                containers,
                NameFilter.exactly(
                        paths.stream().map(path -> path.get(path.size() - 1)).toList()));
    }

    /** This scope, narrowed to the database that the location names, if it names one. */
    public Scope within(Location location) {
        return new Scope(databases, schemas, datasets, location.database(), leftToOtherSources);
    }

    /** This scope, less the databases of its server that are catalogued under other sources. */
    public Scope withoutDatabases(Set<String> names) {
        return new Scope(databases, schemas, datasets, onlyDatabase, Set.copyOf(names));
    }

    public boolean isLeftToAnotherSource(String database) {
        return leftToOtherSources.contains(database);
    }

    public boolean hasFilters() {
        return Stream.of(databases, schemas, datasets)
                .anyMatch(filter ->
                        !filter.includes().isEmpty() || !filter.excludes().isEmpty());
    }

    public NameFilter databases() {
        return databases;
    }

    public NameFilter schemas() {
        return schemas;
    }

    public NameFilter datasets() {
        return datasets;
    }

    /** False for the other databases of a server when the address names one; these are not reported as skipped. */
    public boolean isAddressed(String database) {
        return onlyDatabase == null || onlyDatabase.equals(database);
    }

    public boolean includes(ContainerKind kind, String name) {
        return switch (kind) {
            case SOURCE -> true;
            case DATABASE -> isAddressed(name) && !isLeftToAnotherSource(name) && databases.matches(name);
            case SCHEMA -> schemas.matches(name);
        };
    }

    /** A namespace inside an included one is included too, unless an exclude names it. */
    public boolean includesNestedSchema(String name) {
        return !schemas.excludes(name);
    }

    /** For a system whose only containers are namespaces, which may nest. */
    public boolean includesNamespace(List<String> path) {
        return schemas.matches(path.get(0)) && path.stream().allMatch(this::includesNestedSchema);
    }

    public boolean includesDataset(String name) {
        return datasets.matches(name);
    }

    /** Whether a dataset is included, taking the two names before its own for its database and schema. */
    public boolean includesPath(List<String> path) {
        int size = path.size();
        return includesDataset(path.get(size - 1))
                && (size < 2 || includes(ContainerKind.SCHEMA, path.get(size - 2)))
                && (size < 3 || includes(ContainerKind.DATABASE, path.get(0)));
    }
}
