package io.cairn.catalog.curation;

import io.cairn.catalog.model.Asset;
import io.cairn.catalog.model.Curation;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All that people are to have written about an asset.
 *
 * @param before what was read; the revision is refused if the asset was edited since
 */
public record Revision(
        Asset asset, Curation before, @Nullable String description, Set<String> owners, Set<String> tags) {
    public boolean changesAnything() {
        return !Objects.equals(description, before.description())
                || !owners.equals(Set.copyOf(before.owners()))
                || !tags.equals(before.personTags());
    }

    Set<String> addedTags() {
        return without(tags, before.personTags());
    }

    Set<String> removedTags() {
        return without(before.personTags(), tags);
    }

    private static Set<String> without(Set<String> names, Set<String> others) {
        return names.stream().filter(name -> !others.contains(name)).collect(Collectors.toSet());
    }
}
