package io.cairn.catalog.read;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.DATASET_COLUMN;
import static io.cairn.catalog.jooq.Tables.FORMER_NAME;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Column;
import io.cairn.catalog.model.Container;
import io.cairn.catalog.model.Dataset;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.Fqn;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;

/**
 * Finds an asset by its id or its exact qualified name, retired or not. At each level of a name, what has that name
 * now comes before what once had it.
 */
public final class AssetFinder {
    private static final long ABOVE_SOURCES = 0;

    private final DSLContext sql;
    private final Containers containers;
    private final Datasets datasets;
    private final Columns columns;

    public AssetFinder(Database database) {
        sql = database.sql();
        containers = new Containers(database);
        datasets = new Datasets(database);
        columns = new Columns(database);
    }

    /** Where a name fits more than one, a dataset wins over a column, and a column over a container. */
    public Optional<Asset> find(Fqn fqn) {
        List<Long> parents = containerChain(fqn);
        return Optional.<Asset>empty()
                .or(() -> dataset(fqn, parents))
                .or(() -> column(fqn, parents))
                .or(() -> container(fqn, parents));
    }

    /** As {@link #find}, but throws {@link CairnException} when there is none. */
    public Asset get(Fqn fqn) {
        return find(fqn)
                .orElseThrow(() -> new CairnException(
                        ErrorCode.NOT_FOUND,
                        "Nothing in the catalog is named " + fqn + ". Names are in exact case; search finds them."));
    }

    public Optional<Dataset> dataset(Fqn fqn) {
        return dataset(fqn, containerChain(fqn));
    }

    public Optional<Column> column(Fqn fqn) {
        return column(fqn, containerChain(fqn));
    }

    public Optional<Container> container(Fqn fqn) {
        return container(fqn, containerChain(fqn));
    }

    /** Ids that no asset has are left out. */
    public Map<Long, Asset> byIds(Collection<Long> ids) {
        Map<Long, Asset> assets = new HashMap<>(datasets.byIds(ids));
        assets.putAll(
                columns.byIds(ids.stream().filter(id -> !assets.containsKey(id)).toList()));
        assets.putAll(containers.byIds(
                ids.stream().filter(id -> !assets.containsKey(id)).toList()));
        return assets;
    }

    private Optional<Dataset> dataset(Fqn fqn, List<Long> parents) {
        int depth = fqn.parts().size() - 1;
        return depth >= 1 && depth <= parents.size() ? datasetIn(parents.get(depth - 1), fqn.name()) : Optional.empty();
    }

    private Optional<Column> column(Fqn fqn, List<Long> parents) {
        List<String> parts = fqn.parts();
        for (int depth = Math.min(parents.size(), parts.size() - 2); depth >= 1; depth--) {
            String path = Stored.text(Fqn.format(parts.subList(depth + 1, parts.size())));
            Optional<Column> column = datasetIn(parents.get(depth - 1), parts.get(depth))
                    .flatMap(dataset -> child(
                            dataset.id(),
                            path,
                            columns::fetch,
                            DATASET_COLUMN.DATASET_ID.eq(dataset.id()).and(DATASET_COLUMN.PATH.eq(path)),
                            DATASET_COLUMN.ID));
            if (column.isPresent()) {
                return column;
            }
        }
        return Optional.empty();
    }

    private Optional<Container> container(Fqn fqn, List<Long> parents) {
        return parents.size() < fqn.parts().size()
                ? Optional.empty()
                : containers.fetch(CONTAINER.ID.eq(parents.get(parents.size() - 1))).stream()
                        .findFirst();
    }

    private Optional<Dataset> datasetIn(long containerId, String part) {
        String name = Stored.text(part);
        return child(
                containerId,
                name,
                datasets::fetch,
                DATASET.CONTAINER_ID.eq(containerId).and(DATASET.NAME.eq(name)),
                DATASET.ID);
    }

    /** The ids of the containers that the name's first parts lead through. */
    private List<Long> containerChain(Fqn fqn) {
        List<Long> chain = new ArrayList<>();
        long parent = ABOVE_SOURCES;
        for (String part : fqn.parts()) {
            String name = Stored.text(part);
            Condition under = parent == ABOVE_SOURCES ? CONTAINER.PARENT_ID.isNull() : CONTAINER.PARENT_ID.eq(parent);
            Optional<Container> next =
                    child(parent, name, containers::fetch, under.and(CONTAINER.NAME.eq(name)), CONTAINER.ID);
            if (next.isEmpty()) {
                break;
            }
            parent = next.get().id();
            chain.add(parent);
        }
        return chain;
    }

    private <T> Optional<T> child(
            long parentId, String name, Function<Condition, List<T>> fetch, Condition hasName, Field<Long> id) {
        return fetch.apply(hasName).stream()
                .findFirst()
                .or(() -> formerlyNamed(parentId, name).stream()
                        .flatMap(former -> fetch.apply(id.eq(former)).stream())
                        .findFirst());
    }

    private List<Long> formerlyNamed(long parentId, String name) {
        return sql.select(FORMER_NAME.ASSET_ID)
                .from(FORMER_NAME)
                .where(FORMER_NAME.PARENT_ID.eq(parentId), FORMER_NAME.NAME.eq(name))
                .orderBy(FORMER_NAME.CHANGE_NUMBER.desc())
                .fetch(FORMER_NAME.ASSET_ID);
    }
}
