package io.cairn.catalog.model;

import org.jspecify.annotations.Nullable;

/**
 * A normalised address that leads to a source.
 *
 * @param database null for the whole server or file
 */
public record SourceAddress(
        long sourceId, String server, @Nullable String database) {}
