package io.cairn.catalog.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Splits lists of keys, so that a query's IN list stays within what both stores bind. */
public final class Batches {
    private static final int SIZE = 900;

    private Batches() {}

    public static <T> List<List<T>> of(Collection<T> keys) {
        List<T> all = List.copyOf(keys);
        List<List<T>> batches = new ArrayList<>();
        for (int start = 0; start < all.size(); start += SIZE) {
            batches.add(all.subList(start, Math.min(all.size(), start + SIZE)));
        }
        return batches;
    }

    /** The rows of one query for each batch. */
    public static <T, R> List<R> fetch(Collection<T> keys, Function<List<T>, List<R>> query) {
        List<R> rows = new ArrayList<>();
        for (List<T> batch : of(keys)) {
            rows.addAll(query.apply(batch));
        }
        return rows;
    }

    /** The groups of one query for each batch, with an empty one for each key that has no rows. */
    public static <K, V> Map<K, List<V>> fetchGroups(Collection<K> keys, Function<List<K>, Map<K, List<V>>> query) {
        Map<K, List<V>> groups = new HashMap<>();
        for (List<K> batch : of(keys)) {
            groups.putAll(query.apply(batch));
        }
        for (K key : keys) {
            groups.putIfAbsent(key, List.of());
        }
        return groups;
    }
}
