package io.cairn.profiler.classify;

import java.util.List;

/**
 * What a column's name says about one kind.
 *
 * @param phrase the kind's own phrase that was found, never text from the source
 * @param start the first word that it covers
 * @param end the word after the last that it covers
 */
record NameMatch(Strength strength, String phrase, int start, int end) {
    static final NameMatch NONE = new NameMatch(Strength.NONE, "", 0, 0);
    static final NameMatch EXCLUDED = new NameMatch(Strength.EXCLUDED, "", 0, 0);

    /** From the weakest to the strongest. */
    enum Strength {
        /** The name says that the column is something else. */
        EXCLUDED,
        NONE,
        /** Lowers the proof that is needed from the values. */
        HINT,
        /** A hint that is also believed when there are no values. */
        LIKELY,
        /** Believed unless the values have the wrong shape. */
        CERTAIN
    }

    boolean isAtLeast(Strength other) {
        return strength.compareTo(other) >= 0;
    }

    /** The longer phrase wins: {@code email_address} is no street address. */
    NameMatch unlessInside(List<NameMatch> others) {
        boolean inside = isAtLeast(Strength.HINT)
                && others.stream()
                        .anyMatch(other -> other.start <= start
                                && other.end >= end
                                && other.end - other.start > end - start
                                && other.isAtLeast(Strength.LIKELY));
        return inside ? NONE : this;
    }
}
