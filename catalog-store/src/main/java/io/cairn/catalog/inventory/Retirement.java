package io.cairn.catalog.inventory;

import static io.cairn.catalog.jooq.Tables.CONTAINER;

import io.cairn.catalog.inventory.InventoryChanges.Outcome;
import io.cairn.catalog.store.Batches;
import io.cairn.catalog.store.Transaction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The last step of an inventory: marks as retired what the listing shows to be gone. */
record Retirement(KnownAssets known, Listing listing, Sightings sightings, InventoryChanges changes) {
    /** Up to this many datasets in scope, any number may be retired unasked. */
    private static final int FEW = 10;

    boolean hasWork() {
        return !absentDatasets().isEmpty() || !absentContainers().isEmpty();
    }

    void apply(Transaction transaction, boolean confirmed) {
        List<KnownDataset> gone = new ArrayList<>();
        for (KnownDataset dataset : absentDatasets()) {
            if (sightings.includes(dataset.id())) {
                gone.add(dataset);
            } else {
                changes.add(Outcome.NEVER_SEEN_BY_LOGIN, known.pathOf(dataset));
            }
        }
        long inScopeBefore = known.datasets().stream()
                        .filter(dataset -> dataset.exists() && listing.covers(dataset))
                        .count()
                - changes.count(Outcome.ADDED);
        boolean held = !confirmed && inScopeBefore > FEW && 2L * gone.size() > inScopeBefore;
        gone.forEach(dataset -> changes.add(held ? Outcome.HELD : Outcome.RETIRED, known.pathOf(dataset)));
        if (held) {
            return;
        }
        if (!gone.isEmpty()) {
            new DatasetWriter(transaction, known, listing.number()).setRetired(gone, true);
            StructureChange.record(transaction, known.source());
        }
        retireEmptyContainers(transaction);
    }

    private void retireEmptyContainers(Transaction transaction) {
        Set<Long> occupied = new HashSet<>();
        for (KnownDataset dataset : known.datasets()) {
            Long id = dataset.exists() ? Long.valueOf(dataset.containerId()) : null;
            while (id != null && occupied.add(id)) {
                id = known.container(id).parentId();
            }
        }
        List<Long> gone = absentContainers().stream()
                .map(KnownContainer::id)
                .filter(id -> !occupied.contains(id))
                .toList();
        for (List<Long> batch : Batches.of(gone)) {
            transaction
                    .sql()
                    .update(CONTAINER)
                    .set(CONTAINER.RETIRED_AT, transaction.now())
                    .where(CONTAINER.ID.in(batch))
                    .execute();
        }
    }

    private List<KnownDataset> absentDatasets() {
        return known.datasets().stream()
                .filter(dataset -> dataset.exists() && listing.isAbsent(dataset))
                .toList();
    }

    private List<KnownContainer> absentContainers() {
        return known.containers().stream()
                .filter(container ->
                        container.exists() && sightings.includes(container.id()) && listing.isAbsent(container))
                .toList();
    }
}
