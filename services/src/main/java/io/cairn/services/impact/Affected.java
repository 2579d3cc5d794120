package io.cairn.services.impact;

import io.cairn.catalog.model.Asset;
import java.util.List;

/**
 * A dataset or column that a change would reach.
 *
 * @param path a shortest way to it: the subject first, this asset last
 * @param owners for a column that has none, those of its dataset
 */
public record Affected(Asset asset, Effect effect, List<Asset> path, List<String> owners) {
    public int distance() {
        return path.size() - 1;
    }
}
