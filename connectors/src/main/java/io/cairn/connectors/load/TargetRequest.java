package io.cairn.connectors.load;

/**
 * Where to write.
 *
 * @param table the {@code dest_table} as typed
 * @param pipeline whose state to read and write; several pipelines may load one table, each with a state of its own
 */
public record TargetRequest(String table, String pipeline, StorageOptions options) {}
