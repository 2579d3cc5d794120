package io.cairn.catalog.model;

import io.cairn.core.Fqn;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Anything with a name in the catalog. Its id is unique among all assets and outlasts renames. */
public sealed interface Asset permits Container, Dataset, Column {
    long id();

    Fqn fqn();

    default String name() {
        return fqn().name();
    }

    /** The source's own description. What people wrote is in a {@link Curation}. */
    @Nullable
    String comment();

    /** The owner that the source names. */
    @Nullable
    String owner();

    /** When a crawl found it gone; null while it exists. */
    @Nullable
    Instant retiredAt();

    default boolean retired() {
        return retiredAt() != null;
    }
}
