package io.cairn.catalog.search;

import java.util.Optional;

/** A key that narrows a search when typed as {@code key:value}. */
enum Filter {
    TAG,
    SOURCE,
    COLUMN,
    OWNER,
    KIND;

    static Optional<Filter> startingOff(String token) {
        for (Filter filter : values()) {
            String key = filter.name() + ":";
            if (token.regionMatches(true, 0, key, 0, key.length())) {
                return Optional.of(filter);
            }
        }
        return Optional.empty();
    }
}
