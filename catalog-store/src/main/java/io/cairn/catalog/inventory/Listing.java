package io.cairn.catalog.inventory;

import io.cairn.core.schema.ContainerDefinition;
import io.cairn.core.schema.ContainerKind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What one crawl has looked at and seen so far. From that follows what is absent, rather than merely not seen. */
final class Listing {
    private final long number;
    private final ListingScope scope;
    private final KnownAssets known;
    private final Set<Long> seen = new HashSet<>();
    private final Set<Long> containersListedIn = new HashSet<>();
    private final Set<Long> datasetsListedIn = new HashSet<>();
    private final Set<List<String>> unread = new HashSet<>();

    Listing(long number, ListingScope scope, KnownAssets known) {
        this.number = number;
        this.scope = scope;
        this.known = known;
    }

    long number() {
        return number;
    }

    void saw(long assetId) {
        seen.add(assetId);
    }

    boolean hasSeen(long assetId) {
        return seen.contains(assetId);
    }

    void listedContainersIn(KnownContainer parent) {
        containersListedIn.add(parent.id());
    }

    void listedDatasetsIn(KnownContainer container) {
        datasetsListedIn.add(container.id());
    }

    void didNotRead(List<String> path) {
        unread.add(keys(path));
    }

    boolean includes(KnownContainer parent, ContainerDefinition container) {
        return parent.definition().kind() == ContainerKind.SCHEMA
                ? scope.includesNestedSchema(container.name())
                : scope.includesContainer(container.kind(), container.name());
    }

    /** Whether this crawl can tell if the dataset exists. */
    boolean covers(KnownDataset dataset) {
        return scope.includesDataset(dataset.name()) && wouldMention(dataset);
    }

    /** Whether nothing has the dataset's name any more. Unlike absence, this shows even if a filter excludes it. */
    boolean lacksNameOf(KnownDataset dataset) {
        return !hasSeen(dataset.id()) && wouldMention(dataset);
    }

    /** Its container was listed completely, and its name was not among those reported as left out. */
    private boolean wouldMention(KnownDataset dataset) {
        KnownContainer container = known.container(dataset.containerId());
        return dataset.listing() <= number
                && isOpen(container)
                && (datasetsListedIn.contains(container.id()) || isAbsent(container))
                && (unread.isEmpty() || !unread.contains(keys(known.pathOf(dataset))));
    }

    boolean isAbsent(KnownDataset dataset) {
        return !hasSeen(dataset.id()) && covers(dataset);
    }

    boolean isAbsent(KnownContainer container) {
        Long parentId = container.parentId();
        return parentId != null
                && !hasSeen(container.id())
                && isOpen(container)
                && (containersListedIn.contains(parentId) || isAbsent(known.container(parentId)));
    }

    /** In scope and read, like all above it, and not entered by a crawl that began later and so knows better. */
    private boolean isOpen(KnownContainer container) {
        return container.lastListing() <= number && isReached(container);
    }

    private boolean isReached(KnownContainer container) {
        Long parentId = container.parentId();
        return (unread.isEmpty() || !unread.contains(keys(container.path())))
                && (parentId == null
                        || (includes(known.container(parentId), container.definition())
                                && isReached(known.container(parentId))));
    }

    private List<String> keys(List<String> path) {
        return path.stream().map(known::key).toList();
    }
}
