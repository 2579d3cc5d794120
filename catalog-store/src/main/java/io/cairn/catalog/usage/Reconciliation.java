package io.cairn.catalog.usage;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Counts each execution once, though several witnesses saw it: two scopes, two layouts of one log, or a log and the
 * source's totals. For each day the dated witness that saw most is believed. Totals add only what they have beyond that.
 */
final class Reconciliation {
    /** On a tie, the witness that names users wins, and then the one that knew the catalog later. */
    private static final Comparator<List<Count>> FULLEST = Comparator.<List<Count>>comparingLong(
                    counts -> counts.stream().mapToLong(count -> count.seen).sum())
            .thenComparing(counts ->
                    counts.stream().anyMatch(count -> !count.key.user().isEmpty()))
            .thenComparingLong(counts ->
                    counts.stream().mapToLong(count -> count.queryId).max().orElse(0))
            .thenComparing(counts -> counts.get(0).key.witness());

    private Reconciliation() {}

    /** Sets {@link Count#counted} in all the counts of one shape of statement. */
    static void settle(Collection<Count> counts) {
        Map<Integer, List<Count>> days = new HashMap<>();
        List<Count> totals = new ArrayList<>();
        for (Count count : counts) {
            count.counted = 0;
            (count.key.dated() ? days.computeIfAbsent(count.key.day(), day -> new ArrayList<>()) : totals).add(count);
        }
        Map<String, Long> datedByUser = new HashMap<>();
        for (List<Count> day : days.values()) {
            for (Count count : fullest(day)) {
                count.counted = count.seen;
                datedByUser.merge(count.key.user(), count.seen, Long::sum);
            }
        }
        countSurplus(fullest(totals), datedByUser);
    }

    /** A log may name another user than the totals do, or none, so what is left of it cancels anybody's. */
    private static void countSurplus(List<Count> totals, Map<String, Long> datedByUser) {
        totals.sort(Comparator.<Count>comparingInt(count -> count.key.day())
                .thenComparing(count -> count.key.user())
                .thenComparingLong(count -> count.queryId));
        for (Count total : totals) {
            long cancelled = Math.min(total.seen, datedByUser.getOrDefault(total.key.user(), 0L));
            datedByUser.merge(total.key.user(), -cancelled, Long::sum);
            total.counted = total.seen - cancelled;
        }
        long left = datedByUser.values().stream().mapToLong(Long::longValue).sum();
        for (Count total : totals) {
            long cancelled = Math.min(total.counted, left);
            left -= cancelled;
            total.counted -= cancelled;
        }
    }

    private static List<Count> fullest(List<Count> counts) {
        return counts.stream().collect(Collectors.groupingBy(count -> count.key.witness())).values().stream()
                .max(FULLEST)
                .orElseGet(ArrayList::new);
    }
}
