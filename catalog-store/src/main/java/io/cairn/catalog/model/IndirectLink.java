package io.cairn.catalog.model;

/** A column that chooses or arranges the rows of a downstream dataset. */
public record IndirectLink(long columnId, long upstreamDatasetId, long downstreamDatasetId, Clause clause) {}
