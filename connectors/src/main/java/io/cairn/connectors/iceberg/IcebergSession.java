package io.cairn.connectors.iceberg;

import io.cairn.connectors.aws.AwsAccess;
import io.cairn.connectors.contents.DatasetContents;
import io.cairn.connectors.files.StopSignal;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;

/** An open catalog, for crawling. */
final class IcebergSession implements Session {
    private final Lakehouse lakehouse;
    private final Catalog catalog;
    private final StopSignal stop = new StopSignal();

    private IcebergSession(Lakehouse lakehouse, Catalog catalog) {
        this.lakehouse = lakehouse;
        this.catalog = catalog;
    }

    static Session open(Lakehouse lakehouse) {
        Catalog catalog = Catalogs.open(lakehouse, false);
        try {
            ((SupportsNamespaces) catalog).listNamespaces();
            return new IcebergSession(lakehouse, catalog);
        } catch (RuntimeException e) {
            Catalogs.close(catalog);
            throw Failures.of(lakehouse, "list " + lakehouse, e);
        }
    }

    /** A bare token does not tell whose it is, and is renewed too often to stand for its holder. */
    @Override
    public String login() {
        Map<String, String> properties = lakehouse.properties();
        String credential = properties.getOrDefault("credential", "");
        if (credential.contains(":")) {
            return credential.substring(0, credential.indexOf(':'));
        }
        boolean lastingKey =
                lakehouse.flavor() == Lakehouse.Flavor.GLUE && !properties.containsKey(AwsAccess.SESSION_TOKEN);
        return properties.getOrDefault(lastingKey ? AwsAccess.ACCESS_KEY : "user", "");
    }

    @Override
    public void readInventory(Scope scope, InventorySink sink) {
        try (IcebergInventory inventory = new IcebergInventory(lakehouse, catalog, scope, sink, stop)) {
            inventory.read();
        }
    }

    @Override
    public Optional<DatasetContents> contents(DatasetDefinition dataset) {
        if (dataset.kind() != DatasetKind.TABLE) {
            return Optional.empty();
        }
        try {
            Table table = catalog.loadTable(TableIdentifier.of(dataset.path().toArray(String[]::new)));
            return Optional.of(new IcebergContents(lakehouse, table, dataset, stop));
        } catch (RuntimeException e) {
            throw Failures.of(lakehouse, "open the table", e);
        }
    }

    /** Storage is reached with other credentials than the catalog, so the first table in scope is tried. */
    @Override
    public List<AccessGap> accessGaps(Scope scope) {
        try {
            Optional<TableIdentifier> first = firstTable(Namespace.empty(), scope);
            if (first.isPresent()) {
                Table table = catalog.loadTable(first.get());
                if (table.currentSnapshot() != null) {
                    table.currentSnapshot().allManifests(table.io());
                }
            }
            return List.of();
        } catch (RuntimeException e) {
            return List.of(new AccessGap(
                    lakehouse.flavor() == Lakehouse.Flavor.REST ? AccessGap.Need.ROWS : AccessGap.Need.INVENTORY,
                    false,
                    Failures.of(lakehouse, "read the first table's files", e).getMessage(),
                    "Allow this login to load the tables and to read their files (s3:GetObject on the warehouse)."));
        }
    }

    private Optional<TableIdentifier> firstTable(Namespace parent, Scope scope) {
        for (Namespace namespace : IcebergInventory.children(catalog, parent)) {
            if (scope.includesNamespace(List.of(namespace.levels()))) {
                Optional<TableIdentifier> found = catalog.listTables(namespace).stream()
                        .filter(table -> scope.includesDataset(table.name()))
                        .findFirst()
                        .or(() -> firstTable(namespace, scope));
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    @Override
    public void cancel() {
        stop.request();
    }

    @Override
    public void close() {
        Catalogs.close(catalog);
    }
}
