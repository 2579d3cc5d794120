package io.cairn.catalog.usage;

import io.cairn.catalog.store.Stored;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;

/** When one query ran and for whom, gathered in memory until it is stored. */
public final class Executions {
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();
    private static final int LONGEST_USER = 500;

    private final String shape;
    private final String statement;
    private final Footprint footprint;
    private final Map<Count.Key, Count> counts = new HashMap<>();

    /**
     * @param shape at most 64 characters, the same for every record of one execution
     * @param statement with no values in it
     */
    public Executions(String shape, String statement, Footprint footprint) {
        this.shape = shape;
        this.statement = statement;
        this.footprint = footprint;
    }

    /**
     * Adds executions that no earlier call, in this crawl or another, has told of under the same witness.
     *
     * @param dated false if the time is only one by which they had run
     * @param user empty if unknown
     * @return whether that took more memory
     */
    public boolean add(String witness, boolean dated, String user, Instant time, long times) {
        long millis = time.toEpochMilli();
        String name = Stored.text(user.length() > LONGEST_USER ? user.substring(0, LONGEST_USER) : user);
        Count.Key key = new Count.Key(witness, dated, (int) Math.floorDiv(millis, DAY_MILLIS), name);
        int before = counts.size();
        counts.computeIfAbsent(key, Count::new).add(times, millis);
        return counts.size() > before;
    }

    public Footprint footprint() {
        return footprint;
    }

    String shape() {
        return shape;
    }

    String statement() {
        return statement;
    }

    Collection<Count> counts() {
        return counts.values();
    }
}
