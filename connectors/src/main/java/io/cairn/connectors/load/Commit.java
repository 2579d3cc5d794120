package io.cairn.connectors.load;

/**
 * What commits together with a load's rows.
 *
 * @param attachment the hashes of rows that share the highest cursor, 8 bytes each. Mostly tiny, but it can have
 *     megabytes, so keep it apart from metadata that is often rewritten.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Commit(SavedState state, byte[] attachment) {}
