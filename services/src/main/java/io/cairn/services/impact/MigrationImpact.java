package io.cairn.services.impact;

import io.cairn.catalog.model.Asset;
import java.util.List;

/**
 * What a script would break.
 *
 * @param findings one for each catalogued asset that it drops, renames or retypes, in the script's order
 * @param unchecked the statements that could not be held against the catalog, each with its line and reason
 */
public record MigrationImpact(List<Finding> findings, List<String> unchecked, List<BlindSpot> blindSpots) {
    /** What happens to an asset. */
    public enum Change {
        DROPS,
        RENAMES,
        RETYPES
    }

    /**
     * One change, and what depends on its subject.
     *
     * @param readers who has queried it lately
     */
    public record Finding(int line, Change change, Asset subject, List<Affected> affected, List<String> readers) {
        public boolean breaks() {
            return !affected.isEmpty() || !readers.isEmpty();
        }
    }

    public boolean breaks() {
        return findings.stream().anyMatch(Finding::breaks);
    }
}
