package io.cairn.catalog.inventory;

import io.cairn.core.schema.ContainerKind;

/** What a crawl set out to list. Nothing outside it is retired. */
public interface ListingScope {
    boolean includesContainer(ContainerKind kind, String name);

    boolean includesDataset(String name);

    /** For a namespace inside another. */
    default boolean includesNestedSchema(String name) {
        return includesContainer(ContainerKind.SCHEMA, name);
    }
}
