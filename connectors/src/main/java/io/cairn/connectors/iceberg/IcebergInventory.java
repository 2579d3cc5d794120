package io.cairn.connectors.iceberg;

import io.cairn.connectors.files.StopSignal;
import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetDefinition;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;

/** Walks a catalog's namespaces. Iceberg has no bulk listing, so tables are loaded several at a time. */
final class IcebergInventory implements AutoCloseable {
    private static final int THREADS = 4;
    private static final int TABLES_AT_ONCE = 64;

    private final Lakehouse lakehouse;
    private final Catalog catalog;
    private final Listing listing;
    private final InventorySink sink;
    private final StopSignal stop;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

    IcebergInventory(Lakehouse lakehouse, Catalog catalog, Scope scope, InventorySink sink, StopSignal stop) {
        this.lakehouse = lakehouse;
        this.catalog = catalog;
        this.listing = new Listing(scope, sink);
        this.sink = sink;
        this.stop = stop;
    }

    /** Some servers ignore the parent that they are asked for, and list from the top again. */
    static List<Namespace> children(Catalog catalog, Namespace parent) {
        return ((SupportsNamespaces) catalog)
                .listNamespaces(parent).stream()
                        .filter(child -> child.length() == parent.length() + 1
                                && Arrays.equals(
                                        child.levels(), 0, parent.length(), parent.levels(), 0, parent.length()))
                        .distinct()
                        .sorted(Comparator.comparing(Namespace::toString))
                        .toList();
    }

    void read() {
        List<Namespace> top;
        try {
            top = children(catalog, Namespace.empty());
        } catch (RuntimeException e) {
            throw Failures.of(lakehouse, "list " + lakehouse, e);
        }
        enter(List.of(), top);
    }

    private void enter(List<String> parent, List<Namespace> namespaces) {
        sink.containers(parent, namespaces.stream().map(this::container).toList());
        for (Namespace namespace : namespaces) {
            List<String> path = List.of(namespace.levels());
            if (listing.scope().includesNamespace(path)) {
                readDatasets(namespace, path);
                attempt(path, "list the namespace", () -> children(catalog, namespace))
                        .ifPresent(children -> enter(path, children));
            } else {
                sink.skipped(path, Scope.FILTERED);
            }
        }
    }

    private ContainerDefinition container(Namespace namespace) {
        ContainerDefinition container =
                ContainerDefinition.of(ContainerKind.SCHEMA, namespace.level(namespace.length() - 1));
        try {
            Map<String, String> properties = ((SupportsNamespaces) catalog).loadNamespaceMetadata(namespace);
            return container.withComment(properties.get("comment")).withOwner(properties.get("owner"));
        } catch (ForbiddenException | NoSuchNamespaceException e) {
            return container;
        } catch (RuntimeException e) {
            stopIfLost(Failures.of(lakehouse, "read the namespace " + namespace, e));
            return container;
        }
    }

    private void readDatasets(Namespace namespace, List<String> path) {
        Optional<List<TableIdentifier>> tables = attempt(path, "list the tables", () -> catalog.listTables(namespace));
        if (tables.isEmpty()) {
            return;
        }
        describeAll(path, tables.get(), table -> IcebergDatasets.table(table, catalog.loadTable(table)));
        attempt(path, "list the views", () -> views(namespace)).ifPresent(views -> {
            describeAll(path, views, view -> IcebergDatasets.view(view, ((ViewCatalog) catalog).loadView(view)));
            sink.datasetsListed(path);
        });
    }

    private List<TableIdentifier> views(Namespace namespace) {
        try {
            return catalog instanceof ViewCatalog views ? views.listViews(namespace) : List.of();
        } catch (UnsupportedOperationException e) {
            // A JDBC catalog of version V0 has no place for views.
            return List.of();
        }
    }

    private void describeAll(
            List<String> container,
            List<TableIdentifier> names,
            Function<TableIdentifier, DatasetDefinition> describe) {
        List<TableIdentifier> wanted = names.stream()
                .filter(name -> listing.admits(Listing.child(container, name.name())))
                .toList();
        for (int start = 0; start < wanted.size(); start += TABLES_AT_ONCE) {
            Map<TableIdentifier, CompletableFuture<DatasetDefinition>> loading = new LinkedHashMap<>();
            for (TableIdentifier name : wanted.subList(start, Math.min(wanted.size(), start + TABLES_AT_ONCE))) {
                loading.put(name, CompletableFuture.supplyAsync(() -> describe.apply(name), threads));
            }
            loading.forEach(
                    (name, result) -> attempt(Listing.child(container, name.name()), "read its metadata", result::join)
                            .ifPresent(sink::dataset));
        }
    }

    private <T> Optional<T> attempt(List<String> path, String action, Supplier<T> work) {
        stop.check();
        try {
            return Optional.of(work.get());
        } catch (RuntimeException e) {
            Exception cause = e instanceof CompletionException && e.getCause() instanceof Exception inner ? inner : e;
            CairnException failure = Failures.of(lakehouse, action, cause);
            stopIfLost(failure);
            sink.failed(path, failure);
            return Optional.empty();
        }
    }

    /** Goes on only while the catalog itself still answers: one table's storage may be down or closed to us. */
    private void stopIfLost(CairnException failure) {
        if (failure.code() == ErrorCode.SOURCE_UNREACHABLE || failure.code() == ErrorCode.AUTHENTICATION_FAILED) {
            try {
                children(catalog, Namespace.empty());
            } catch (RuntimeException e) {
                throw Failures.of(lakehouse, "go on listing " + lakehouse, e);
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
