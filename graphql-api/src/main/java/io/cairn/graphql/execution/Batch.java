package io.cairn.graphql.execution;

import io.cairn.services.Cairn;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A read of many keys at once. Declare one as a constant, and ask {@link Loaders} for one key at a time.
 *
 * @param name unique among batches
 * @param read may leave out keys that have no value, which then load as null
 */
public record Batch<K, V>(String name, BiFunction<Cairn, Set<K>, Map<K, V>> read) {}
