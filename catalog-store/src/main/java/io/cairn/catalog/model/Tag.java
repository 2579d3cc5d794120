package io.cairn.catalog.model;

import org.jspecify.annotations.Nullable;

/**
 * A label on an asset, with all that speaks for it.
 *
 * @param origin of several, the first of person, source, classifier and propagation
 * @param confidence from 0 to 1, if the classifier found the tag in this column
 * @param evidence the classifier's reason, which holds no value
 * @param inheritance set if the tag reaches this column through lineage
 */
public record Tag(
        String name,
        Origin origin,
        @Nullable Double confidence,
        @Nullable String evidence,
        @Nullable Inheritance inheritance,
        @Nullable Decision decision) {

    /** Who put a tag on an asset. */
    public enum Origin {
        SOURCE,
        PERSON,
        CLASSIFIER,
        PROPAGATED
    }

    /** What a person said of an inferred tag. */
    public enum Decision {
        CONFIRMED,
        REJECTED
    }

    /**
     * One step of a tag's way through lineage.
     *
     * @param previousId the column one step up
     * @param rootId the column where the way starts
     */
    public record Inheritance(String tag, long previousId, long rootId) {}

    public Tag(String name, Origin origin) {
        this(name, origin, null, null, null, null);
    }
}
