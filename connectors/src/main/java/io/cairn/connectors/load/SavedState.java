package io.cairn.connectors.load;

/**
 * What a pipeline's last load committed together with its rows.
 *
 * @param sequence 1 for the pipeline's first load into the target, and one more for each that follows
 * @param document the engine's own JSON, in ASCII, of a few kilobytes; store it as it is
 */
public record SavedState(long sequence, String loadId, int attempt, String document) {}
