package io.cairn.catalog;

import io.cairn.catalog.inventory.InventoryChanges;
import io.cairn.catalog.inventory.InventoryWriter;
import io.cairn.catalog.inventory.ListingScope;
import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.read.DatasetFilter;
import io.cairn.catalog.read.Sources;
import io.cairn.catalog.search.SearchHit;
import io.cairn.catalog.search.SearchRequest;
import io.cairn.catalog.store.Database;
import io.cairn.core.Address;
import io.cairn.core.Fqn;
import io.cairn.core.NameCase;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import io.cairn.core.schema.LogicalType;
import io.cairn.core.schema.LogicalType.Kind;
import io.cairn.testing.TestDatabase;
import io.cairn.testing.TestPostgres;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The base of the store's tests, each of which runs on SQLite and on PostgreSQL. */
@ParameterizedClass
@EnumSource(StoreSuite.Store.class)
abstract class StoreSuite {
    enum Store {
        SQLITE,
        POSTGRESQL
    }

    @Parameter
    Store store;

    @TempDir
    Path folder;

    Catalog catalog;
    Source source;
    private TestDatabase postgres;

    @BeforeEach
    void openCatalog() {
        postgres = store == Store.POSTGRESQL ? TestPostgres.shared().createDatabase() : null;
        catalog = Catalog.open(openDatabase(), folder.resolve("index"));
        source = createSource("shop", NameCase.LOWER);
    }

    @AfterEach
    void closeCatalog() {
        if (catalog != null) {
            catalog.close();
        }
        if (postgres != null) {
            postgres.close();
        }
    }

    Database openDatabase() {
        return postgres == null
                ? Database.sqlite(folder.resolve("a catalog?.db"))
                : Database.postgresql(Address.parse(postgres.address()));
    }

    Source createSource(String name, NameCase nameCase) {
        return catalog.database().writeAndGet(transaction -> Sources.create(transaction, name, "test", nameCase));
    }

    /** Columns are written as {@code name[:type[:id]]}. */
    static DatasetDefinition.Builder table(String path, String... columns) {
        DatasetDefinition.Builder builder =
                DatasetDefinition.builder(Fqn.parse(path).parts(), DatasetKind.TABLE);
        for (String column : columns) {
            String[] parts = column.split(":", -1);
            builder.column(
                    ColumnDefinition.of(parts[0], parts.length > 1 ? parts[1] : "text", LogicalType.of(Kind.STRING))
                            .withNativeId(parts.length > 2 ? parts[2] : null));
        }
        return builder;
    }

    static DatasetDefinition.Builder[] tables(int count) {
        return IntStream.range(0, count)
                .mapToObj(number -> table("s.t" + number, "a"))
                .toArray(DatasetDefinition.Builder[]::new);
    }

    static ContainerDefinition schema(String name) {
        return ContainerDefinition.of(ContainerKind.SCHEMA, name);
    }

    InventoryWriter begin(String login, Predicate<String> includes) {
        return InventoryWriter.begin(catalog.database(), source, login, null, new ListingScope() {
            @Override
            public boolean includesContainer(ContainerKind kind, String name) {
                return includes.test(name);
            }

            @Override
            public boolean includesDataset(String name) {
                return includes.test(name);
            }
        });
    }

    InventoryWriter begin() {
        return begin("ann", name -> true);
    }

    /** Lists the schemas and the tables completely, without finishing. */
    static InventoryWriter list(
            InventoryWriter writer, List<ContainerDefinition> schemas, DatasetDefinition.Builder... tables) {
        writer.containers(List.of(), schemas);
        Arrays.stream(tables).forEach(table -> writer.dataset(table.build()));
        schemas.forEach(schema -> writer.datasetsListed(List.of(schema.name())));
        return writer;
    }

    static InventoryWriter list(InventoryWriter writer, DatasetDefinition.Builder... tables) {
        return list(writer, List.of(schema("s")), tables);
    }

    InventoryChanges crawl(DatasetDefinition.Builder... tables) {
        return list(begin(), tables).finish(false);
    }

    Asset asset(String path) {
        return catalog.assets().get(source.fqn().resolve(Fqn.parse(path).parts()));
    }

    Dataset dataset(String path) {
        return (Dataset) asset(path);
    }

    List<String> existing() {
        return catalog.datasets().page(DatasetFilter.ofSource(source.id()), null, 1000).items().stream()
                .map(dataset -> Fqn.format(dataset.pathInSource()))
                .toList();
    }

    List<Long> search(String text) {
        return catalog.search().search(SearchRequest.of(text, 20)).hits().stream()
                .map(SearchHit::assetId)
                .toList();
    }
}
