package io.cairn.catalog.model;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What people wrote about an asset, with the tags that Cairn inferred.
 *
 * @param version the number of edits so far
 * @param imported what a project of another tool says
 */
public record Curation(
        @Nullable String description, List<Tag> tags, List<String> owners, long version, Imported imported) {
    /** It ranks below a person and above the source. */
    public record Imported(@Nullable String description, List<String> owners) {
        public static final Imported NOTHING = new Imported(null, List.of());
    }

    public static final Curation NONE = new Curation(null, List.of(), List.of(), 0, Imported.NOTHING);

    /** A person's description wins over the source's. */
    public @Nullable String descriptionOr(@Nullable String comment) {
        return description != null ? description : imported.description() != null ? imported.description() : comment;
    }

    /** Owners that people named win over the source's. */
    public List<String> ownersOr(@Nullable String sourceOwner) {
        List<String> named = owners.isEmpty() ? imported.owners() : owners;
        return named.isEmpty() && sourceOwner != null ? List.of(sourceOwner) : named;
    }

    public List<String> tagNames() {
        return tags.stream().map(Tag::name).distinct().toList();
    }

    /** The tags that people added or confirmed. */
    public Set<String> personTags() {
        return tags.stream()
                .filter(tag -> tag.origin() == Tag.Origin.PERSON)
                .map(Tag::name)
                .collect(Collectors.toSet());
    }

    public Curation with(Imported said) {
        return new Curation(description, tags, owners, version, said);
    }
}
