package io.cairn.connectors.postgresql;

import java.util.Map;
import java.util.TreeMap;

/** The calls that pg_stat_statements showed for each of its entries when it was last read. */
final class StatementCounters {
    /** @param since when the entry began to count, as far as the server tells */
    private record Counter(String since, long calls) {}

    private final Map<String, Counter> counters = new TreeMap<>();

    static StatementCounters parse(String position) {
        StatementCounters parsed = new StatementCounters();
        position.lines()
                .map(line -> line.split(" ", -1))
                .forEach(parts -> parsed.put(parts[0], parts[1], Long.parseLong(parts[2])));
        return parsed;
    }

    void put(String entry, String since, long calls) {
        counters.put(entry, new Counter(since, calls));
    }

    /** An entry that was reset, or evicted and made again, has started from nothing. */
    long growth(String entry, String since, long calls) {
        Counter last = counters.get(entry);
        return last == null || !last.since().equals(since) || calls < last.calls() ? calls : calls - last.calls();
    }

    String toPosition() {
        StringBuilder position = new StringBuilder();
        counters.forEach(
                (entry, counter) -> position.append(entry + " " + counter.since() + " " + counter.calls() + "\n"));
        return position.toString();
    }
}
