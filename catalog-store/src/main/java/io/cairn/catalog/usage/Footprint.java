package io.cairn.catalog.usage;

import io.cairn.catalog.store.Fingerprint;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The datasets and columns that a statement touches, by id.
 *
 * @param reads with those behind the views that it reads; so too the columns
 */
public record Footprint(Set<Long> reads, Set<Long> writes, Set<Long> columns, Set<Join> joins) {
    /** Two columns that are compared for equality. */
    public record Join(long left, long right) {
        public static Join of(long one, long other) {
            return new Join(Math.min(one, other), Math.max(one, other));
        }
    }

    public boolean isEmpty() {
        return reads.isEmpty() && writes.isEmpty();
    }

    String digest() {
        Fingerprint digest = new Fingerprint();
        Stream.of(reads, writes, columns).forEach(ids -> digest.addAll(new TreeSet<>(ids)));
        return digest.toString();
    }
}
