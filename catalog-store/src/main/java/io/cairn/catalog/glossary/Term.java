package io.cairn.catalog.glossary;

import java.time.Instant;

/**
 * A word of the business, and what it means.
 *
 * @param version the number of edits so far
 */
public record Term(long id, String name, String definition, long version, Instant editedAt) {}
