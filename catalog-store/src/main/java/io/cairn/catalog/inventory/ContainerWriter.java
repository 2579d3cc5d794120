package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.Fqn;
import io.cairn.core.schema.ContainerDefinition;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jooq.Field;
import org.jspecify.annotations.Nullable;

/** Writes containers within one transaction, and keeps the known assets in step. */
final class ContainerWriter {
    private final Transaction transaction;
    private final KnownAssets known;

    ContainerWriter(Transaction transaction, KnownAssets known) {
        this.transaction = transaction;
        this.known = known;
    }

    KnownContainer insert(KnownContainer parent, ContainerDefinition definition, boolean placeholder, long listing) {
        KnownContainer container = new KnownContainer(
                transaction.nextId(),
                parent.id(),
                parent.pathOf(Stored.text(definition.name())),
                definition,
                placeholder,
                false,
                listing);
        transaction
                .sql()
                .insertInto(CONTAINER)
                .set(CONTAINER.ID, container.id())
                .set(CONTAINER.SOURCE_ID, known.source().id())
                .set(CONTAINER.PARENT_ID, parent.id())
                .set(values(container))
                .execute();
        known.put(container);
        return container;
    }

    /** Brings a stored container in line with what a listing says, unless a later listing has been there. */
    void update(KnownContainer old, ContainerDefinition definition, long listing) {
        if (old.lastListing() > listing) {
            return;
        }
        long parentId = requireNonNull(old.parentId());
        KnownContainer container = new KnownContainer(
                old.id(),
                parentId,
                known.container(parentId).pathOf(Stored.text(definition.name())),
                definition,
                false,
                false,
                listing);
        transaction
                .sql()
                .update(CONTAINER)
                .set(values(container))
                .setNull(CONTAINER.RETIRED_AT)
                .where(CONTAINER.ID.eq(old.id()))
                .execute();
        if (container.path().equals(old.path())) {
            known.put(container);
        } else {
            FormerNames.add(transaction, parentId, old.definition().name(), old.id());
            moveContents(old, container.path());
            StructureChange.record(transaction, known.source());
            known.reloadContainers(transaction.sql());
        }
    }

    /** Records that a listing enters containers that it found unchanged. */
    void enter(List<KnownContainer> containers, long listing) {
        List<KnownContainer> behind = containers.stream()
                .filter(container -> container.lastListing() < listing)
                .toList();
        for (List<KnownContainer> batch : Batches.of(behind)) {
            transaction
                    .sql()
                    .update(CONTAINER)
                    .set(CONTAINER.LAST_LISTING, listing)
                    .where(CONTAINER.ID.in(
                            batch.stream().map(KnownContainer::id).toList()))
                    .execute();
        }
        behind.forEach(old -> known.put(
                new KnownContainer(old.id(), old.parentId(), old.path(), old.definition(), false, false, listing)));
    }

    private void moveContents(KnownContainer container, List<String> newPath) {
        transaction
                .sql()
                .update(DATASET)
                .set(DATASET.CHANGE_NUMBER, transaction.changeNumber())
                .where(DATASET.CONTAINER_ID.eq(container.id()))
                .execute();
        for (KnownContainer child : known.children(container)) {
            List<String> childPath =
                    new Fqn(newPath).child(child.definition().name()).parts();
            transaction
                    .sql()
                    .update(CONTAINER)
                    .set(CONTAINER.FQN, fqn(childPath))
                    .where(CONTAINER.ID.eq(child.id()))
                    .execute();
            moveContents(child, childPath);
        }
    }

    private Map<Field<?>, @Nullable Object> values(KnownContainer container) {
        ContainerDefinition definition = container.definition();
        Map<Field<?>, @Nullable Object> values = new LinkedHashMap<>();
        values.put(CONTAINER.KIND, definition.kind().name());
        values.put(CONTAINER.NAME, Stored.text(definition.name()));
        values.put(CONTAINER.FQN, fqn(container.path()));
        values.put(CONTAINER.NATIVE_ID, definition.nativeId());
        values.put(CONTAINER.COMMENT, Stored.textOrNull(definition.comment()));
        values.put(CONTAINER.OWNER, Stored.textOrNull(definition.owner()));
        values.put(CONTAINER.PLACEHOLDER, container.placeholder());
        values.put(CONTAINER.LAST_LISTING, container.lastListing());
        return values;
    }

    private String fqn(List<String> path) {
        NameLimit.check(Fqn.format(path));
        return Fqn.of(known.root().definition().name()).resolve(path).toString();
    }
}
