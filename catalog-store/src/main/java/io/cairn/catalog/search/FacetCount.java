package io.cairn.catalog.search;

/** How many hits have one value of a facet. */
public record FacetCount(String value, int count) {}
