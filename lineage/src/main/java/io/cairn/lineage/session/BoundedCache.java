package io.cairn.lineage.session;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A concurrent map whose entries' weights add up to about a limit. Entries live in two generations: when the young
 * one is full the old one is dropped, and an entry that is used moves to the young one.
 */
public final class BoundedCache<K, V> {
    private final long generationWeight;
    private volatile Map<K, Weighed<V>> young = new ConcurrentHashMap<>();
    private volatile Map<K, Weighed<V>> old = Map.of();
    private long youngWeight;

    public BoundedCache(long maxWeight) {
        this.generationWeight = maxWeight / 2;
    }

    public @Nullable V get(K key) {
        Weighed<V> entry = young.get(key);
        if (entry == null) {
            entry = old.get(key);
            if (entry == null) {
                return null;
            }
            put(key, entry.value(), entry.weight());
        }
        return entry.value();
    }

    public synchronized void put(K key, V value, long weight) {
        if (weight > generationWeight / 4) {
            return;
        }
        if (youngWeight + weight > generationWeight) {
            old = young;
            young = new ConcurrentHashMap<>();
            youngWeight = 0;
        }
        young.put(key, new Weighed<>(value, weight));
        youngWeight += weight;
    }

    private record Weighed<V>(V value, long weight) {}
}
