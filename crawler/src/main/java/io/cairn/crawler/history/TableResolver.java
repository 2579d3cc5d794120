package io.cairn.crawler.history;

import io.cairn.catalog.inventory.ResolvedDataset;
import io.cairn.catalog.inventory.SourceNames;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.connectors.history.LoggedStatement.Client;
import io.cairn.connectors.history.QueryConventions;
import io.cairn.core.schema.ContainerKind;
import io.cairn.crawler.Crawl;
import io.cairn.crawler.lineage.CatalogSchemas;
import io.cairn.lineage.ColumnName;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.OutputColumn;
import io.cairn.lineage.StatementKind;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import io.cairn.lineage.TableSchema;
import io.cairn.lineage.Target;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Finds the tables that logged statements name, in the catalog and among those that the log itself has made. */
public final class TableResolver {
    private static final int MOST_REMEMBERED = 50_000;

    private record Question(TableName written, Defaults defaults) {}

    private final Crawl crawl;
    private final SourceNames names;
    private final QueryConventions conventions;
    private final CatalogSchemas schemas;
    private final List<Container> databases;
    private final Map<Long, List<Container>> schemasOfDatabases;
    private final Set<List<String>> schemaKeys = new HashSet<>();
    private final Map<Question, TableSchema> answers = new HashMap<>();
    private final Map<List<String>, List<String>> madeColumns = new HashMap<>();
    private final List<String> likelyDatabases;

    TableResolver(Crawl crawl) {
        this.crawl = crawl;
        this.names = new SourceNames(crawl.catalog().database(), crawl.source());
        this.conventions = crawl.session().queryConventions();
        this.schemas = new CatalogSchemas(names);
        this.databases = crawl
                .catalog()
                .containers()
                .childrenOf(List.of(crawl.source().id()))
                .values()
                .stream()
                .flatMap(List::stream)
                .filter(container -> container.kind() == ContainerKind.DATABASE)
                .toList();
        this.schemasOfDatabases = crawl.catalog()
                .containers()
                .childrenOf(databases.stream().map(Container::id).toList());
        for (Container database : databases) {
            schemasOf(database).forEach(schema -> schemaKeys.add(key(List.of(database.name(), schema.name()))));
        }
        this.likelyDatabases = likelyDatabases();
    }

    private List<Container> schemasOf(Container database) {
        return schemasOfDatabases.getOrDefault(database.id(), List.of());
    }

    /** Two at most, which is enough to show that there is doubt. */
    private List<String> likelyDatabases() {
        List<Container> inScope = databases.stream()
                .filter(database -> crawl.scope().includes(ContainerKind.DATABASE, database.name()))
                .toList();
        return inScope.stream()
                .filter(database ->
                        inScope.size() == 1 || schemasOf(database).stream().anyMatch(this::holdsDatasets))
                .limit(2)
                .map(Container::name)
                .toList();
    }

    private boolean holdsDatasets(Container schema) {
        return crawl.catalog().datasets().count(new DatasetFilter(null, schema.id(), null, false)) > 0;
    }

    public SourceNames names() {
        return names;
    }

    /** Equal for two paths that the source takes for the same. */
    public List<String> key(List<String> path) {
        return path.stream().map(crawl.source().nameCase()::key).toList();
    }

    /** The dataset that the source now has under this name. */
    public Optional<ResolvedDataset> existing(List<String> path) {
        return names.find(path).filter(ResolvedDataset::exists);
    }

    public boolean isSystemTable(List<String> path) {
        return conventions.isSystemTable(path) && existing(path).isEmpty();
    }

    public boolean isInScope(List<String> path) {
        return crawl.scope().includesPath(path);
    }

    QueryConventions conventions() {
        return conventions;
    }

    /** False for a connection that can have touched nothing in scope. */
    boolean concerns(Client client) {
        return client.database().isEmpty()
                || conventions.crossesDatabases()
                || crawl.scope().includes(ContainerKind.DATABASE, client.database());
    }

    /** Whether the log leaves open which of several databases a connection is in. */
    boolean isAdrift(Client client) {
        return client.database().isEmpty() && likelyDatabases.size() > 1 && !conventions.crossesDatabases();
    }

    /** Where a new connection looks for tables. */
    Defaults defaultsOf(Client client) {
        String database =
                client.database().isEmpty() && likelyDatabases.size() == 1 ? likelyDatabases.get(0) : client.database();
        List<String> searchPath = client.schema().isEmpty()
                ? conventions.searchPath(database, client.user()).stream()
                        .filter(schema ->
                                !schema.equals(QueryConventions.USER_SCHEMA) || hasSchema(database, client.user()))
                        .map(schema -> schema.equals(QueryConventions.USER_SCHEMA) ? client.user() : schema)
                        .toList()
                : List.of(client.schema());
        return new Defaults(database.isEmpty() ? null : database, searchPath);
    }

    private boolean hasSchema(String database, String schema) {
        return schemaKeys.contains(key(List.of(database, schema)));
    }

    /** The table that a statement reads or writes. A partition stands for its parent. */
    TableSchema find(TableName written, Defaults defaults) {
        if (answers.size() > MOST_REMEMBERED) {
            answers.clear();
        }
        TableSchema table = answers.computeIfAbsent(
                new Question(written, defaults), question -> schemas.first(candidates(written, defaults)));
        List<String> made = madeColumns.isEmpty() || table.columns().isPresent()
                ? null
                : madeColumns.get(key(table.name().parts()));
        return made == null ? table : TableSchema.of(table.name(), made);
    }

    /** The table that a statement makes, drops or renames. A partition stands for itself. */
    TableSchema findDefined(TableName written, Defaults defaults) {
        TableSchema table = find(written, defaults);
        boolean folded = !key(List.of(table.name().simpleName())).equals(key(List.of(written.simpleName())));
        return folded
                ? TableSchema.withUnknownColumns(
                        new TableName(candidates(written, defaults).get(0)))
                : table;
    }

    private List<List<String>> candidates(TableName written, Defaults defaults) {
        String database = Objects.requireNonNullElse(defaults.database(), "");
        if (conventions.useFallsBackToSchema() && likelyDatabases.size() == 1) {
            String own = likelyDatabases.get(0);
            if (!key(List.of(own)).equals(key(List.of(database))) && hasSchema(own, database)) {
                return conventions.resolve(own, List.of(database), written.parts());
            }
        }
        return conventions.resolve(database, defaults.searchPath(), written.parts());
    }

    /** Notes the columns of a table that is made and not catalogued, for the other connections that use it. */
    void learnFrom(StatementLineage statement) {
        if (madeColumns.size() > MOST_REMEMBERED) {
            madeColumns.clear();
        }
        statement.dropped().forEach(table -> madeColumns.remove(key(table.parts())));
        if (statement.kind() == StatementKind.CREATE_TABLE && !statement.isTemporary()) {
            for (Target target : statement.targets()) {
                List<String> columns =
                        target.columns().stream().map(OutputColumn::name).toList();
                if (!columns.isEmpty() && !columns.contains(ColumnName.WILDCARD)) {
                    target.table().ifPresent(table -> madeColumns.put(key(table.parts()), columns));
                }
            }
        }
    }
}
