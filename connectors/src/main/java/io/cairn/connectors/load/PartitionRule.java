package io.cairn.connectors.load;

/**
 * One entry of {@code partition_by}.
 *
 * @param name the name of the partition field
 * @param bucketCount the number of buckets; 0 for other transforms
 */
public record PartitionRule(String column, Transform transform, String name, int bucketCount) {
    /** The entry's {@code type}. */
    public enum Transform {
        IDENTITY,
        YEAR,
        MONTH,
        DAY,
        HOUR,
        BUCKET
    }
}
