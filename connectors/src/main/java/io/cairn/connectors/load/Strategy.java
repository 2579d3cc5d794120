package io.cairn.connectors.load;

import java.util.Locale;

/** What a load does with the rows that its target already has. */
public enum Strategy {
    /** Removes them. */
    REPLACE,
    /** Keeps them. */
    APPEND,
    /** Overwrites those whose key arrives again, and keeps the rest. */
    MERGE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
