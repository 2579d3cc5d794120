package io.cairn.catalog.model;

/** How a column chooses or arranges rows without giving its values. */
public enum Clause {
    FILTER,
    JOIN,
    GROUP,
    SORT
}
