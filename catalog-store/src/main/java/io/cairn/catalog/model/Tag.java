package io.cairn.catalog.model;

/** A label on an asset, and who put it there. */
public record Tag(String name, Origin origin) {
    /** Who put a tag on an asset. */
    public enum Origin {
        SOURCE,
        PERSON,
        CLASSIFIER,
        PROPAGATED
    }
}
