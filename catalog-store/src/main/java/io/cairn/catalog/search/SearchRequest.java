package io.cairn.catalog.search;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;

/**
 * One page of a search.
 *
 * @param text whatever the user typed, filters included
 * @param offset how many hits to skip
 * @param facets whether to count the hits by source, kind, tag and owner
 */
public record SearchRequest(String text, int offset, int limit, boolean facets) {
    public static final int MAX_LIMIT = 1_000;
    public static final int MAX_OFFSET = 100_000;

    public SearchRequest {
        requireWithin("The page size", limit, MAX_LIMIT, "Ask for the hits page by page.");
        requireWithin("The offset", offset, MAX_OFFSET, "Narrow the search with a word or a filter.");
    }

    /** The first page, without facets. */
    public static SearchRequest of(String text, int limit) {
        return new SearchRequest(text, 0, limit, false);
    }

    public SearchRequest withOffset(int skipped) {
        return new SearchRequest(text, skipped, limit, facets);
    }

    public SearchRequest withFacets() {
        return new SearchRequest(text, offset, limit, true);
    }

    private static void requireWithin(String subject, int value, int maximum, String cure) {
        String rule = subject + " of a search must be from 0 to " + maximum + ", not " + value + ".";
        if (value < 0) {
            throw new CairnException(ErrorCode.INVALID_ARGUMENT, rule);
        }
        if (value > maximum) {
            throw new CairnException(ErrorCode.LIMIT_EXCEEDED, rule + " " + cure);
        }
    }
}
