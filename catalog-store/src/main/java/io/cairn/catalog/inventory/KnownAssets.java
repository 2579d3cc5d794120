package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.CATALOG_STATE;
import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import io.cairn.core.schema.DatasetKind;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * A source's containers and datasets in memory, without their columns, found by name under the source's case rule.
 * After {@link #catchUp} it is exact for the rest of that transaction, as long as the writer puts here what it
 * writes. It must be thrown away if a transaction fails.
 */
final class KnownAssets {
    private record Slot(long parentId, String key) {}

    private final Source source;
    private final Map<Long, KnownContainer> containers = new HashMap<>();
    private final Map<Long, Map<String, KnownContainer>> containersByParent = new HashMap<>();
    private final Map<Long, KnownDataset> datasets = new LinkedHashMap<>();
    private final Map<Slot, KnownDataset> datasetsByName = new HashMap<>();
    private final Map<String, KnownDataset> datasetsByNativeId = new HashMap<>();
    private long position;

    KnownAssets(DSLContext sql, Source source) {
        this.source = source;
        position = sql.select(CATALOG_STATE.CHANGE_NUMBER)
                .from(CATALOG_STATE)
                .fetchSingle()
                .value1();
        reloadContainers(sql);
        loadDatasets(sql, DSL.noCondition());
    }

    Source source() {
        return source;
    }

    /** Takes in what other writers did since this one last looked. */
    void catchUp(Transaction transaction) {
        if (transaction.changeNumber() != position + 1) {
            reloadContainers(transaction.sql());
            loadDatasets(transaction.sql(), DATASET.CHANGE_NUMBER.gt(position));
        }
        position = transaction.changeNumber();
    }

    void reloadContainers(DSLContext sql) {
        containers.clear();
        containersByParent.clear();
        for (var row : sql.selectFrom(CONTAINER)
                .where(CONTAINER.SOURCE_ID.eq(source.id()))
                .fetch()) {
            List<String> parts = Stored.names(row.get(CONTAINER.FQN));
            put(new KnownContainer(
                    row.get(CONTAINER.ID),
                    row.get(CONTAINER.PARENT_ID),
                    parts.subList(1, parts.size()),
                    ContainerDefinition.of(ContainerKind.valueOf(row.get(CONTAINER.KIND)), row.get(CONTAINER.NAME))
                            .withNativeId(row.get(CONTAINER.NATIVE_ID))
                            .withComment(row.get(CONTAINER.COMMENT))
                            .withOwner(row.get(CONTAINER.OWNER)),
                    row.get(CONTAINER.PLACEHOLDER),
                    row.get(CONTAINER.RETIRED_AT) != null,
                    row.get(CONTAINER.LAST_LISTING)));
        }
    }

    private void loadDatasets(DSLContext sql, Condition condition) {
        sql.select(
                        DATASET.ID,
                        DATASET.CONTAINER_ID,
                        DATASET.NAME,
                        DATASET.KIND,
                        DATASET.NATIVE_ID,
                        DATASET.FINGERPRINT,
                        DATASET.ESTIMATED_ROWS,
                        DATASET.ESTIMATED_BYTES,
                        DATASET.SCHEMA_VERSION,
                        DATASET.LISTING,
                        DATASET.RETIRED_AT)
                .from(DATASET)
                .where(DATASET.SOURCE_ID.eq(source.id()), condition)
                .orderBy(DATASET.LISTING, DATASET.ID)
                .forEach(row -> put(new KnownDataset(
                        row.value1(),
                        row.value2(),
                        row.value3(),
                        DatasetKind.valueOf(row.value4()),
                        row.value5(),
                        row.value6(),
                        row.value7(),
                        row.value8(),
                        row.value9(),
                        row.value10(),
                        row.value11() != null)));
    }

    void put(KnownContainer container) {
        containers.put(container.id(), container);
        if (container.parentId() != null) {
            containersByParent
                    .computeIfAbsent(container.parentId(), id -> new HashMap<>())
                    .put(key(container.definition().name()), container);
        }
    }

    void put(KnownDataset dataset) {
        KnownDataset old = datasets.put(dataset.id(), dataset);
        if (old != null) {
            datasetsByName.remove(new Slot(old.containerId(), key(old.name())), old);
            datasetsByNativeId.remove(old.nativeId(), old);
        }
        datasetsByName.put(new Slot(dataset.containerId(), key(dataset.name())), dataset);
        if (dataset.nativeId() != null) {
            datasetsByNativeId.put(dataset.nativeId(), dataset);
        }
    }

    /** Equal for names that the source takes for the same. */
    String key(String name) {
        return source.nameCase().key(Stored.text(name));
    }

    KnownContainer root() {
        return container(source.id());
    }

    KnownContainer container(long id) {
        return requireNonNull(containers.get(id));
    }

    @Nullable
    KnownContainer container(List<String> path) {
        KnownContainer container = root();
        for (int index = 0; container != null && index < path.size(); index++) {
            container = child(container, path.get(index));
        }
        return container;
    }

    @Nullable
    KnownContainer child(KnownContainer parent, String name) {
        return containersByParent.getOrDefault(parent.id(), Map.of()).get(key(name));
    }

    List<KnownContainer> children(KnownContainer parent) {
        return List.copyOf(
                containersByParent.getOrDefault(parent.id(), Map.of()).values());
    }

    List<KnownContainer> containers() {
        return List.copyOf(containers.values());
    }

    @Nullable
    KnownDataset dataset(List<String> path) {
        KnownContainer container = container(path.subList(0, path.size() - 1));
        return container == null ? null : datasetsByName.get(new Slot(container.id(), key(path.get(path.size() - 1))));
    }

    @Nullable
    KnownDataset datasetById(long id) {
        return datasets.get(id);
    }

    @Nullable
    KnownDataset datasetByNativeId(@Nullable String nativeId) {
        return datasetsByNativeId.get(nativeId);
    }

    List<KnownDataset> datasets() {
        return List.copyOf(datasets.values());
    }

    List<String> pathOf(KnownDataset dataset) {
        return container(dataset.containerId()).pathOf(dataset.name());
    }
}
