package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.CONTAINER;
import static io.cairn.catalog.jooq.Tables.DATASET;
import static io.cairn.catalog.jooq.Tables.SOURCE;
import static java.util.Objects.requireNonNull;

import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.model.Source;
import io.cairn.catalog.store.Database;
import io.cairn.catalog.store.Stored;
import io.cairn.catalog.store.Transaction;
import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.DatasetDefinition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Takes one crawl's inventory, parents before children, and stores it in short transactions, each of whole datasets.
 * Nothing is retired before {@link #finish}, so a crawl that dies retires nothing. Crawls may overlap: where they
 * disagree, the one that began later wins. Not thread-safe.
 */
public final class InventoryWriter {
    private static final int ROWS_IN_A_TRANSACTION = 10_000;

    private final Database database;
    private final KnownAssets known;
    private final Listing listing;
    private final Sightings sightings;
    private final InventoryChanges changes = new InventoryChanges();
    private final List<SeenDataset> unsaved = new ArrayList<>();
    /** New names with the id of a stored dataset. Whether its old name is gone shows only at the end. */
    private final List<SeenDataset> possiblyRenamed = new ArrayList<>();

    private int unsavedRows;

    private InventoryWriter(Database database, Source source, String login, ListingScope scope, long number) {
        this.database = database;
        known = new KnownAssets(database.sql(), source);
        listing = new Listing(number, scope, known);
        sightings = new Sightings(database.sql(), source.id(), login);
    }

    /** Call this before the source is read. */
    public static InventoryWriter begin(
            Database database, Source source, String login, @Nullable String serverId, ListingScope scope) {
        long number = database.writeAndGet(transaction -> {
            transaction
                    .sql()
                    .update(CONTAINER)
                    .set(CONTAINER.LAST_LISTING, transaction.changeNumber())
                    .setNull(CONTAINER.RETIRED_AT)
                    .where(CONTAINER.ID.eq(source.id()))
                    .execute();
            if (serverId != null) {
                adoptServer(transaction.sql(), source, serverId);
            }
            return transaction.changeNumber();
        });
        return new InventoryWriter(database, source, login, scope, number);
    }

    /** The object ids of another server say nothing about this one's. */
    private static void adoptServer(DSLContext sql, Source source, String serverId) {
        int changed = sql.update(SOURCE)
                .set(SOURCE.SERVER_ID, serverId)
                .where(SOURCE.ID.eq(source.id()), SOURCE.SERVER_ID.isDistinctFrom(serverId))
                .execute();
        if (changed > 0 && source.serverId() != null) {
            sql.update(CONTAINER)
                    .setNull(CONTAINER.NATIVE_ID)
                    .where(CONTAINER.SOURCE_ID.eq(source.id()))
                    .execute();
            sql.update(DATASET)
                    .setNull(DATASET.NATIVE_ID)
                    .where(DATASET.SOURCE_ID.eq(source.id()))
                    .execute();
        }
    }

    /** Every container directly under a parent, in scope or not. Only those in scope are stored. */
    public void containers(List<String> parentPath, List<ContainerDefinition> children) {
        write(transaction -> {
            KnownContainer parent = requireNonNull(known.container(parentPath), () -> "No listing named " + parentPath);
            Set<String> names =
                    children.stream().map(child -> known.key(child.name())).collect(Collectors.toSet());
            Map<String, Long> nameless = new HashMap<>();
            for (KnownContainer old : known.children(parent)) {
                if (old.definition().nativeId() != null
                        && !names.contains(known.key(old.definition().name()))) {
                    nameless.put(old.definition().nativeId(), old.id());
                }
            }
            ContainerWriter writer = new ContainerWriter(transaction, known);
            List<KnownContainer> unchanged = new ArrayList<>();
            for (ContainerDefinition child : children) {
                KnownContainer old = known.child(parent, child.name());
                Long renamedId = nameless.get(child.nativeId());
                if (old == null && renamedId != null) {
                    writer.update(known.container(renamedId), child, listing.number());
                    changes.addRenamedContainer(parent.pathOf(child.name()));
                    saw(renamedId);
                } else if (old == null && listing.includes(parent, child)) {
                    saw(writer.insert(parent, child, false, listing.number()).id());
                } else if (old != null && listing.includes(parent, child)) {
                    if (old.exists() && old.definition().equals(child)) {
                        unchanged.add(old);
                    } else {
                        writer.update(old, child, listing.number());
                    }
                    saw(old.id());
                }
            }
            writer.enter(unchanged, listing.number());
            listing.listedContainersIn(parent);
        });
    }

    /** Throws {@link CairnException} with {@link ErrorCode#LIMIT_EXCEEDED}, and stays usable, if the name is too long. */
    public void dataset(DatasetDefinition definition) {
        NameLimit.check(definition.name());
        SeenDataset seen = SeenDataset.of(definition);
        KnownDataset old = known.dataset(definition.path());
        if (old != null && seen.isStoredAs(old) && seen.hasSizeOf(old) && sightings.includes(old.id())) {
            listing.saw(old.id());
            changes.add(Outcome.UNCHANGED, definition.path());
        } else if (old == null && known.datasetByNativeId(definition.nativeId()) != null) {
            possiblyRenamed.add(seen);
        } else {
            queue(seen);
        }
    }

    /** Every dataset in scope directly in this container has been given. */
    public void datasetsListed(List<String> containerPath) {
        KnownContainer container = known.container(containerPath);
        if (container != null) {
            listing.listedDatasetsIn(container);
        }
    }

    /** Nothing at or under this path may be retired. Call it for each dataset that a filter leaves out, too. */
    public void didNotRead(List<String> path) {
        listing.didNotRead(path);
    }

    /**
     * Stores the rest, settles renames and retires what is gone.
     *
     * @param confirmed retire even if that is most of what is in scope
     */
    public InventoryChanges finish(boolean confirmed) {
        finishWithoutRetiring();
        Retirement retirement = new Retirement(known, listing, sightings, changes);
        if (retirement.hasWork()) {
            write(transaction -> retirement.apply(transaction, confirmed));
        }
        return changes;
    }

    /** Stores the rest, for a reading of only a few datasets. */
    public void finishWithoutRetiring() {
        flush();
        possiblyRenamed.forEach(this::queue);
        flush();
    }

    private void queue(SeenDataset seen) {
        unsaved.add(seen);
        unsavedRows += 1 + seen.definition().columns().size();
        if (unsavedRows >= ROWS_IN_A_TRANSACTION) {
            flush();
        }
    }

    private void flush() {
        if (unsaved.isEmpty()) {
            return;
        }
        write(transaction -> {
            DatasetWriter writer = new DatasetWriter(transaction, known, listing.number());
            boolean structureChanged = false;
            for (SeenDataset seen : unsaved) {
                Outcome outcome = save(writer, seen);
                changes.add(outcome, seen.definition().path());
                structureChanged |= outcome != Outcome.UNCHANGED;
            }
            writer.finish();
            if (structureChanged) {
                StructureChange.record(transaction, known.source());
            }
        });
        unsaved.clear();
        unsavedRows = 0;
    }

    private Outcome save(DatasetWriter writer, SeenDataset seen) {
        KnownDataset old = match(seen.definition());
        if (old == null) {
            saw(writer.insert(seen).id());
            return Outcome.ADDED;
        }
        saw(old.id());
        if (old.listing() >= listing.number()) {
            return Outcome.UNCHANGED;
        }
        boolean renamed = !known.pathOf(old)
                .equals(seen.definition().path().stream().map(Stored::text).toList());
        if (renamed || !seen.isStoredAs(old)) {
            writer.update(old, seen);
        } else if (!seen.hasSizeOf(old)) {
            writer.updateSize(old, seen);
        }
        if (!old.exists()) {
            return Outcome.ADDED;
        }
        return renamed ? Outcome.RENAMED : seen.hasDefinitionOf(old) ? Outcome.UNCHANGED : Outcome.CHANGED;
    }

    /** By name first, and by the source's id only when the name is gone: tools such as dbt rebuild by renaming. */
    private @Nullable KnownDataset match(DatasetDefinition definition) {
        KnownDataset named = known.dataset(definition.path());
        if (named != null) {
            return named;
        }
        KnownDataset sameId = known.datasetByNativeId(definition.nativeId());
        boolean ours = sameId != null
                && (sameId.listing() > listing.number() || sameId.retired() || listing.lacksNameOf(sameId));
        return ours ? sameId : null;
    }

    private void saw(long assetId) {
        listing.saw(assetId);
        sightings.add(assetId);
    }

    private void write(Consumer<Transaction> work) {
        database.write(transaction -> {
            known.catchUp(transaction);
            work.accept(transaction);
            sightings.save(transaction);
        });
    }
}
