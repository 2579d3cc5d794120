package io.cairn.connectors.warehouse;

import io.cairn.connectors.jdbc.Listing;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ColumnDefinition;
import io.cairn.core.schema.ContainerDefinition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a warehouse database by database, each in a few queries. A database that fails stops no other. */
final class WarehouseInventory {
    private static final String SHRANK =
            "lost tables or grants during the crawl, so nothing in it is retired this time";

    private final WarehouseClient client;
    private final InformationSchema source;
    private final Listing listing;
    private final InventorySink sink;

    WarehouseInventory(WarehouseClient client, InformationSchema source, Listing listing) {
        this.client = client;
        this.source = source;
        this.listing = listing;
        this.sink = listing.sink();
    }

    /** @param addressed the only database to read, if the address names one */
    void read(@Nullable String addressed) {
        // The sooner the census is taken, the sooner a lost grant can be told from a dropped table.
        Census early = addressed == null ? null : Census.take(client, source, List.of(addressed));
        List<ContainerDefinition> all = source.databases();
        if (addressed != null && !names(all).contains(addressed)) {
            throw new WarehouseFailure(
                    ErrorCode.SOURCE_NOT_FOUND,
                    "'" + addressed + "' was dropped, or its grant revoked, during the crawl. Nothing is retired.");
        }
        List<String> databases = names(listing.containers(List.of(), all));
        read(databases, early != null ? early : Census.take(client, source, databases));
    }

    void readWithoutCensus() {
        read(names(listing.containers(List.of(), source.databases())), Census.take(client, source, List.of()));
    }

    private void read(List<String> databases, Census census) {
        for (String database : databases) {
            try {
                if (!source.readApart(database, listing)) {
                    read(database, census);
                }
            } catch (WarehouseFailure e) {
                e.rethrowIfFinal();
                sink.failed(List.of(database), e);
            }
        }
    }

    private void read(String database, Census census) {
        List<ContainerDefinition> all = source.schemas(database);
        List<String> schemas = names(listing.containers(List.of(database), all));
        Set<String> vanished = new TreeSet<>(census.schemasOf(database));
        names(all).forEach(vanished::remove);
        vanished.forEach(schema -> sink.skipped(List.of(database, schema), SHRANK));

        List<ListedTable> listed = new ArrayList<>();
        for (Slice whole : Slice.ofSchemas(database, schemas)) {
            whole.read(slice -> listed.addAll(source.tables(slice)), schema -> source.names(database, schema));
        }
        Map<List<String>, ListedTable> wanted = new LinkedHashMap<>();
        listed.stream().filter(table -> listing.admits(table.path())).forEach(table -> wanted.put(table.path(), table));

        // Columns come last: a table that still shows them was visible for all that was read before.
        source.complete(database, wanted, sink);
        Optional<Tags> tags = source.tags(database, sink);
        readColumns(database, wanted, wanted.size() < listed.size(), tags);

        Map<String, Long> counts =
                listed.stream().collect(Collectors.groupingBy(ListedTable::schema, Collectors.counting()));
        tags.ifPresent(known -> sink.tags(List.of(database), known.of(List.of(database))));
        for (String schema : schemas) {
            List<String> path = List.of(database, schema);
            if (counts.getOrDefault(schema, 0L) < census.tablesIn(path)) {
                sink.skipped(path, SHRANK);
            } else {
                tags.ifPresent(known -> sink.tags(path, known.of(path)));
                sink.datasetsListed(path);
            }
        }
    }

    private void readColumns(
            String database, Map<List<String>, ListedTable> wanted, boolean filtered, Optional<Tags> tags) {
        Map<String, List<String>> bySchema = wanted.values().stream()
                .collect(Collectors.groupingBy(
                        ListedTable::schema, TreeMap::new, Collectors.mapping(ListedTable::name, Collectors.toList())));
        List<String> names = filtered && wanted.size() <= Slice.MOST_NAMES
                ? wanted.values().stream().map(ListedTable::name).distinct().toList()
                : List.of();
        Assembly assembly = new Assembly(database, wanted, tags);
        for (Slice whole : Slice.ofSchemas(database, List.copyOf(bySchema.keySet()))) {
            new Slice(database, whole.schemas(), names)
                    .read(slice -> source.columns(slice, assembly), schema -> bySchema.getOrDefault(schema, List.of()));
        }
        assembly.report();
        wanted.keySet()
                .forEach(
                        path -> sink.failed(
                                path,
                                new CairnException(
                                        ErrorCode.SOURCE_NOT_FOUND,
                                        "It shows no columns: it was dropped, or its grant revoked, during the crawl. Crawl again.")));
    }

    private static List<String> names(List<ContainerDefinition> containers) {
        return containers.stream().map(ContainerDefinition::name).toList();
    }

    /** Reports each table as soon as its last column has come, and takes it off the list of those that wait. */
    private final class Assembly implements InformationSchema.ColumnSink {
        private final String database;
        private final Map<List<String>, ListedTable> waiting;
        private final Optional<Tags> tags;
        private @Nullable ListedTable current;

        Assembly(String database, Map<List<String>, ListedTable> waiting, Optional<Tags> tags) {
            this.database = database;
            this.waiting = waiting;
            this.tags = tags;
        }

        @Override
        public void column(String schema, String table, ColumnDefinition column) {
            List<String> path = List.of(database, schema, table);
            if (current == null || !current.path().equals(path)) {
                report();
                current = waiting.remove(path);
            }
            if (current != null) {
                current.definition().column(column);
            }
        }

        void report() {
            ListedTable done = current;
            if (done != null) {
                current = null;
                sink.dataset(done.definition().build());
                tags.ifPresent(known -> sink.tags(done.path(), known.of(done.path())));
            }
        }
    }
}
