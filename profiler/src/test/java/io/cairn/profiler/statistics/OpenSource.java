package io.cairn.profiler.statistics;

import static java.util.Objects.requireNonNull;

import io.cairn.connectors.spi.Connector;
import io.cairn.connectors.spi.InventorySink;
import io.cairn.connectors.spi.Scope;
import io.cairn.connectors.spi.Session;
import io.cairn.core.Address;
import io.cairn.core.CairnException;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A session with its listed datasets, as a crawl has them when it comes to profile. */
final class OpenSource implements InventorySink, AutoCloseable {
    private final Session session;
    private final Map<String, DatasetDefinition> datasets = new LinkedHashMap<>();

    OpenSource(Connector connector, String address) {
        session = connector.open(Address.parse(address));
        session.readInventory(Scope.all(), this);
    }

    Collection<DatasetDefinition> datasets() {
        return datasets.values();
    }

    DatasetDefinition dataset(String name) {
        return requireNonNull(datasets.get(name), name);
    }

    Optional<TableProfiler> profiler(DatasetDefinition dataset, ProfileOptions options) {
        return TableProfiler.of(session, dataset, options);
    }

    TableProfiler profiler(String name, ProfileOptions options) {
        return profiler(dataset(name), options).orElseThrow();
    }

    TableProfiler profiler(String name) {
        return profiler(name, ProfileOptions.DEFAULTS);
    }

    TableProfile profile(String name) {
        return profiler(name).profile(column -> false);
    }

    @Override
    public void dataset(DatasetDefinition dataset) {
        datasets.put(dataset.name(), dataset);
    }

    @Override
    public void containers(List<String> parent, List<ContainerDefinition> children) {}

    @Override
    public void datasetsListed(List<String> container) {}

    @Override
    public void skipped(List<String> path, String reason) {}

    @Override
    public void failed(List<String> path, CairnException cause) {
        throw cause;
    }

    @Override
    public void close() {
        session.close();
    }
}
