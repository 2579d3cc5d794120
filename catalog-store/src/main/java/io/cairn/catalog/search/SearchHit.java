package io.cairn.catalog.search;

/** A dataset or a column that was found. For a dataset the two ids are the same. */
public record SearchHit(long assetId, long datasetId) {
    public boolean isColumn() {
        return assetId != datasetId;
    }
}
